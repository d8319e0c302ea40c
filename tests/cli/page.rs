//! The lecturer's page.

use std::fs;
use std::process::Command;

use crate::class::{class, result};
use crate::grade::{RIGHT_C, faulty_c, folder_of, zip_of};
use crate::{data, finish};

const ATTACK: &str = "<img src=x onerror=document.title=1>";

/// 150 students, most of them with only a mark given by hand, which is quick.
fn large_class() -> tempfile::TempDir {
    let noisy =
        faulty_c().replace("char **argv) {", &format!("char **argv) {{ puts(\"</pre>{ATTACK}\");"));
    let copy = format!("// mio\n{}", RIGHT_C.replace("    ", "\t"));
    let sloppy = fs::read(data("students/minore_uguale.c")).unwrap();
    let names: Vec<_> =
        (5..=150).map(|id| format!("c/Studente {id}_{id}_assignsubmission_file/a.pdf")).collect();
    let hostile = format!("c/{ATTACK}_1_assignsubmission_file/a.c");
    let mut files = vec![
        (&*hostile, noisy.as_bytes()),
        ("c/Niccolò_2_assignsubmission_file/a.c", RIGHT_C.as_bytes()),
        ("c/Copione_3_assignsubmission_file/b.c", copy.as_bytes()),
        ("c/Zeta_4_assignsubmission_file/main.c", &sloppy),
    ];
    let rows: String = (6..=150).map(|id| format!("{id};;{};{ATTACK}\n", 1 + id % 25)).collect();
    let corrections = format!("id;studente;voto;commento\n{rows}");
    files.extend(names.iter().map(|name| (&**name, &b"x"[..])));
    // In a zip, since not every system allows such a name for a folder.
    let folder =
        folder_of(&[("c.zip", &zip_of(&files)), ("esiti/correzioni.csv", corrections.as_bytes())]);
    assert_eq!(class(folder.path(), "c.zip", &[]).records().len(), 150);
    folder
}

#[test]
fn it_says_whom_to_look_at_and_keeps_students_text_as_text() {
    let folder = large_class();
    let page = result(folder.path(), "relazione.html");
    let section = |id: &str| {
        page.split("<h2 ").find(|section| section.starts_with(&format!("id=\"{id}\""))).unwrap()
    };
    assert!(page.find("id=\"guardare\"") < page.find("id=\"voti\""));
    assert!(
        section("guardare").contains("Da rivedere (1)")
            && section("guardare").contains("Studente 5 (5)")
    );
    let passed = "Sufficienti: 52 su 149 voti</strong> (35%). La sufficienza è 18 su 30.";
    assert!(section("voti").contains(passed), "{}", section("voti"));
    assert!(!page.contains("--seed"));
    assert!(section("errori").contains("fuori dai limiti") && section("errori").contains("<svg"));
    assert_eq!(section("studenti").matches("<tr>").count(), 151);
    assert!(
        section("uguali").contains("Copione (3)") && section("uguali").matches("<a ").count() == 2
    );
    assert!(section("schede").contains("-32\">        if (s[r][c] != '.') return s[r][c];</mark>"));
    assert!(
        !page.contains("<img") && page.matches("&lt;img").count() > 145 && !page.contains("src=\"")
    );
}

/// What a lecturer would do, with the visible rows' first and last names after each step.
const DRIVER: &str = r#"<script>
    const seen = [], look = () => {
        const rows = [...document.querySelectorAll('#elenco tbody tr')].filter(row => row.offsetHeight);
        seen.push(`${rows.length} ${rows[0].cells[1].textContent} ${rows.at(-1).cells[1].textContent}`);
    };
    const box = document.querySelector('input'), type = text => { box.value = text; box.dispatchEvent(new Event('input')); look(); };
    const sort = () => { document.querySelectorAll('th button')[1].click(); look(); };
    sort(); sort(); type('NICCOLO'); type('limiti zeta'); type('');
    const fits = document.documentElement.scrollWidth <= innerWidth;
    document.body.textContent = `[${document.title}|${box.offsetWidth > 0}|${fits}|${seen.join('|')}]`;
</script>"#;

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn its_table_sorts_and_searches_in_a_browser() {
    let folder = large_class();
    let page = folder.path().join("driven.html");
    fs::write(&page, result(folder.path(), "relazione.html") + DRIVER).unwrap();
    for size in ["1280,900", "500,900"] {
        let mut chromium = Command::new("chromium");
        chromium.args([
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--dump-dom",
        ]);
        chromium.args([
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
        ]);
        chromium.arg(format!("--user-data-dir={}", folder.path().join(size).display()));
        #[cfg(unix)]
        chromium.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        chromium.arg(format!("--window-size={size}")).arg(&page);
        let ran = finish(chromium, "");
        let expected =
            "[Valutazione della classe|true|true|150 — 30|150 30 —|1 30 30|1 24,36 24,36|150 30 —]";
        assert!(ran.out.contains(expected), "{:?}", ran.out.split("<body>").last());
    }
}
