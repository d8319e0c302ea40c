//! Counting against a tuned exhaustive search.

use std::time::Instant;

use crate::peers::{self, SCACCO};
use crate::timing::{Target, command, output, race, report};

/// Each class, its floor, and its questions.
const CLASSES: [(&str, f64, &[&str]); 4] = [
    (
        "six pieces",
        20.0,
        &[
            "KRBkqn enemies",
            "KRBkqn check",
            "KNPknp enemies",
            "KNPknp check",
            "KQRkqr enemies",
            "KQRkqr check",
            "KBPkrp enemies",
            "KBPkrp check",
            "K2Rk2b enemies",
            "KQNPkr enemies",
            "KQ2Nkb check",
        ],
    ),
    (
        "seven pieces",
        100.0,
        &["KQRBkqr enemies", "KR2Pkbn enemies", "KQNkr2b enemies", "KRNPkqp enemies"],
    ),
    ("one kind", 50.0, &["8N all", "16K all", "9N all", "8K all", "8B all", "9P all"]),
    ("mixed", 4.0, &["2K2Q2R2B2N all", "KQRBNkrn all", "2Q2B2N2P all", "K2R3Nbp all", "3K3Nq all"]),
];

pub fn run() {
    let baseline = peers::c("count_baseline", &["-O3", "-march=native"]);
    for (class, floor, questions) in CLASSES {
        let mut products = [1.0, 1.0];
        for question in questions {
            let (material, rule) = question.split_once(' ').unwrap();
            let ours =
                |more: &str| command(SCACCO, &format!("count {material} --rule {rule} {more}"));
            let start = Instant::now();
            let expected = output(&mut command(&baseline, &format!("{material} 8x8 {rule}")));
            let peer = start.elapsed().as_secs_f64();
            assert!(
                output(&mut ours("--json")).contains(&format!(r#""count":"{}""#, expected.trim())),
                "{question}"
            );

            let last = &material[material.len() - 1..];
            let [plain, by] = race(5, [ours(""), ours(&format!("--by {last}"))]);
            report(
                &format!("  {question} (--by {last}: {:.1}x)", by / plain),
                plain,
                peer,
                Target::Speed,
            );
            products = [products[0] * plain, products[1] * peer];
        }
        let [ours, peer] = products.map(|product: f64| product.powf(1.0 / questions.len() as f64));
        report(&format!("{class}, geometric mean"), ours, peer, Target::SpeedAtLeast(floor));
    }
}
