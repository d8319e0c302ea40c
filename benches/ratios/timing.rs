//! Times commands side by side, and prints how they compare.

use std::ffi::OsStr;
use std::process::{Command, Stdio};
use std::time::Instant;

/// A program with the words of `arguments`.
pub fn command(program: impl AsRef<OsStr>, arguments: &str) -> Command {
    let mut command = Command::new(program);
    // Cargo's long library path would slow down every dynamically linked peer.
    command.args(arguments.split_whitespace()).env_remove("LD_LIBRARY_PATH");
    command
}

/// The same command, held to one core.
pub fn on_one_core(original: &Command) -> Command {
    let mut pinned = command("taskset", "-c 0");
    pinned.arg(original.get_program()).args(original.get_args());
    pinned
}

/// What a command prints, so that its answer can be compared before it is timed.
pub fn output(command: &mut Command) -> String {
    let output = command.stdout(Stdio::piped()).output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The median seconds of each command, run in turn `rounds` times with its output thrown away.
pub fn race<const N: usize>(rounds: usize, mut commands: [Command; N]) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (command, times) in commands.iter_mut().zip(&mut times) {
            let start = Instant::now();
            let status = command.stdout(Stdio::null()).status().unwrap();
            times.push(start.elapsed().as_secs_f64());
            assert!(status.success(), "{command:?}");
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    })
}

#[derive(Clone, Copy)]
pub enum Target {
    /// At most this many times the peer's time.
    TimeAtMost(f64),
    /// At least this many times the peer's speed.
    SpeedAtLeast(f64),
    /// No target: just the one ratio or the other.
    Time,
    Speed,
}

pub fn report(job: &str, ours: f64, peer: f64, target: Target) {
    let verdict = |met| if met { "met" } else { "MISSED" };
    let (time, speed) = (ours / peer, peer / ours);
    let ratio = match target {
        Target::TimeAtMost(most) => {
            format!("{time:7.2}x the time  (at most {most}: {})", verdict(time <= most))
        }
        Target::SpeedAtLeast(least) => {
            format!("{speed:7.1}x as fast   (at least {least}: {})", verdict(speed >= least))
        }
        Target::Time => format!("{time:7.2}x the time"),
        Target::Speed => format!("{speed:7.1}x as fast"),
    };
    println!("  {job:<38} {:9.3} ms   peer {:10.3} ms {ratio}", ours * 1e3, peer * 1e3);
}
