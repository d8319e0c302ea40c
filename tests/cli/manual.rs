//! Every `console` block of the README and of `docs` is run, and must print what it shows.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::finish;

#[test]
fn the_manuals_examples_hold() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|ending| ending == "md"));
    let programs = Path::new(&crate::program()).parent().map(PathBuf::from);
    let search_path =
        env::join_paths(programs.into_iter().chain(env::split_paths(&env::var("PATH").unwrap())));

    let mut examples = 0;
    for page in pages.chain([root.join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let blocks =
            text.split("```console").skip(1).map(|block| block.split("\n```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            let mut shell = Command::new("sh");
            shell
                .current_dir(root)
                .env("PATH", search_path.as_ref().unwrap())
                .env_remove("CLICOLOR_FORCE");
            shell.args(["-c", &format!("exec 2>&1; {line}")]);
            let printed = finish(shell, "").out.replace(
                "scacco: attenzione: su questo sistema la soluzione non viene isolata\n",
                "",
            );
            assert_eq!(printed.trim_end(), shown, "{}: {line}", page.display());
            examples += 1;
        }
    }
    assert!(examples > 10);
}
