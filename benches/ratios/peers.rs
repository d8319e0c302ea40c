//! The programs that are timed.

use std::path::{Path, PathBuf};
use std::process::Command;

pub const SCACCO: &str = env!("CARGO_BIN_EXE_scacco");
const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers");
const BUILDS: &str = env!("CARGO_TARGET_TMPDIR");

pub fn c(name: &str, flags: &[&str]) -> PathBuf {
    let program = Path::new(BUILDS).join(name);
    build(
        Command::new("cc").args(flags).arg("-o").arg(&program).arg(format!("{SOURCES}/{name}.c")),
    );
    program
}

pub fn rust(name: &str) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "install",
        "--quiet",
        "--locked",
        "--path",
        &format!("{SOURCES}/rust"),
        "--bin",
        name,
    ]);
    build(cargo.args(["--root", BUILDS, "--target-dir", &format!("{BUILDS}/peers")]));
    Path::new(BUILDS).join("bin").join(name)
}

fn build(command: &mut Command) {
    assert!(command.status().is_ok_and(|status| status.success()), "cannot run {command:?}");
}
