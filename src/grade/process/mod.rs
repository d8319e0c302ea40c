//! Runs other people's programs within limits. What is particular to a system is behind `system`
//! and `kernel`.

mod host;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "not_linux.rs")]
mod kernel;
mod limits;
mod run;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "not_unix.rs")]
mod system;

use std::ffi::OsString;
use std::io::{self, PipeReader, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

pub(super) use self::host::Host;
pub(super) use self::kernel::Cage;
pub use self::kernel::can_confine;
pub(super) use self::limits::Limits;
use self::limits::{Meter, OUTPUT_LIMIT, TICK};
pub(super) use self::run::printable;
pub use self::run::{Ending, Run};
use self::system::Group;
pub(super) use self::system::{copy_link, is_executable, make_executable, shell, signal_name};
use super::{Reason, tree};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Ends every run, now and from now on, with [`io::ErrorKind::Interrupted`]. It is meant for Ctrl-C.
pub fn interrupt() {
    INTERRUPTED.store(true, Ordering::Relaxed);
}

pub(super) fn check_interrupt() -> io::Result<()> {
    if INTERRUPTED.load(Ordering::Relaxed) {
        Err(io::ErrorKind::Interrupted.into())
    } else {
        Ok(())
    }
}

pub(super) type Environment = Vec<(OsString, OsString)>;

/// What to start, where, and within what bounds.
pub(super) struct Launch<'a> {
    /// The program and its arguments.
    pub words: &'a [OsString],
    /// `None` is the current one.
    pub folder: Option<PathBuf>,
    pub environment: &'a Environment,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    pub restraint: &'a Restraint,
    pub limits: Limits,
    /// The folder whose growth is limited, and its size at the start.
    pub scratch: Option<(&'a Path, tree::Size)>,
}

/// What the kernel is asked to enforce, on Linux.
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub(super) enum Restraint {
    /// Nothing. Only so can a program gain privileges, as `sudo` and snaps do.
    None,
    /// No process can leave the group, so all of them can be measured and ended.
    Group,
    /// That, and confinement.
    Caged(Cage),
}

/// What a confined program is told when it tries to change a file's mode, owner or times.
#[derive(Clone, Copy)]
pub(super) enum Denial {
    /// That it may not.
    Refuse,
    /// That it is done, since `chmod +x` and `cp -p` would otherwise stop an honest script.
    Pretend,
}

impl Launch<'_> {
    /// The program's file, as a shell in the launch's own folder and environment would find it.
    fn program(&self) -> io::Result<PathBuf> {
        let name = Path::new(self.words.first().ok_or(io::ErrorKind::NotFound)?);
        let folder = self.folder.clone().unwrap_or(".".into());
        if name.components().count() > 1 {
            return std::path::absolute(folder.join(name));
        }
        let search_path = self.environment.iter().find(|(key, _)| key.eq_ignore_ascii_case("PATH"));
        which::which_in(name, search_path.map(|(_, value)| value), folder)
            .map_err(|_| io::ErrorKind::NotFound.into())
    }

    #[cfg(not(target_os = "linux"))]
    fn command(
        &self,
        input: &PipeReader,
        output: io::PipeWriter,
    ) -> io::Result<std::process::Command> {
        let mut command = std::process::Command::new(self.program()?);
        command.args(&self.words[1..]).env_clear().envs(self.environment.iter().cloned());
        command.current_dir(self.folder.clone().unwrap_or(".".into()));
        command.stdin(input.try_clone()?).stdout(output.try_clone()?).stderr(output);
        Ok(command)
    }

    /// Runs to the end or to a limit, with a little text on standard input. Whatever the program
    /// started is ended with it.
    pub fn run(&self, typed: &str) -> io::Result<Run> {
        let (input, mut keyboard) = io::pipe()?;
        keyboard.write_all(typed.as_bytes())?;
        drop(keyboard);
        self.watch(&mut self.spawn(&input)?, |_| None)
    }

    /// If the trouble is with the program and not with the machine, the error holds a [`Reason`].
    fn spawn(&self, input: &PipeReader) -> io::Result<Group> {
        // These pass: a file just written is busy while another thread's child has yet to exec,
        // and processes run short while another run is being stopped for making too many.
        let passes = |error: &io::Error| {
            matches!(error.kind(), io::ErrorKind::ExecutableFileBusy | io::ErrorKind::WouldBlock)
        };
        let mut pause = TICK / 100;
        loop {
            check_interrupt()?;
            match Group::spawn(self, input) {
                Err(error) if passes(&error) && pause < 200 * TICK => std::thread::sleep(pause),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    return Err(io::Error::other(Reason::MissingCommand));
                }
                Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                    return Err(io::Error::other(Reason::Denied));
                }
                group => return group,
            }
            pause *= 2;
        }
    }

    /// Collects output until the program ends, passes a limit, or `reported` finds an ending in it.
    fn watch(
        &self,
        group: &mut Group,
        mut reported: impl FnMut(&mut Vec<u8>) -> Option<Ending>,
    ) -> io::Result<Run> {
        let mut meter = Meter::start(self.limits, self.scratch);
        let mut output = Vec::new();
        let ending = loop {
            let ended = group.wait(TICK, &mut output)?;
            check_interrupt()?;
            if output.len() > OUTPUT_LIMIT {
                break Ending::Flooded;
            }
            if let Some(ending) =
                ended.or_else(|| reported(&mut output)).or_else(|| meter.read(group.id()))
            {
                break ending;
            }
        };
        Ok(Run { output: String::from_utf8_lossy(&output).into_owned(), ending })
    }
}
