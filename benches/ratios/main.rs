//! Builds the peers, runs each beside `scacco` on the same input, and prints the ratios.
//!
//! `cargo bench` runs every section, and `cargo bench -- batch start` only those named.

mod batch;
mod boards;
mod count;
mod grade;
mod peers;
mod start;
mod timing;
mod xiangqi;

fn main() {
    let sections: [(&str, fn()); _] = [
        ("start", start::run),
        ("batch", batch::run),
        ("grade", grade::run),
        ("count", count::run),
        ("xiangqi", xiangqi::run),
    ];
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, run) in sections {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n{name}");
            run();
        }
    }
}
