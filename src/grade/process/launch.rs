//! What to start, where, and within what bounds.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use super::kernel::Cage;
use super::limits::Limits;
use super::stop::Stop;
use crate::grade::tree;

pub(in crate::grade) type Environment = Vec<(OsString, OsString)>;

pub(in crate::grade) struct Launch<'a> {
    /// The program and its arguments.
    pub words: &'a [OsString],
    /// `None` is the current one.
    pub folder: Option<PathBuf>,
    pub environment: &'a Environment,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    pub restraint: &'a Restraint,
    pub limits: Limits,
    pub stop: &'a Stop,
    /// The folder whose growth is limited, and its size at the start.
    pub scratch: Option<(&'a Path, tree::Size)>,
}

/// What the kernel is asked to enforce, on Linux.
pub(in crate::grade) enum Restraint {
    /// Nothing. Only so can a program gain privileges, as `sudo` and snaps do.
    None,
    /// No process can leave the group, so all of them can be measured and ended.
    Group,
    /// That, and confinement.
    Caged(Cage),
}

impl Launch<'_> {
    /// The program's file, as a shell in the launch's own folder and environment would find it.
    pub(super) fn program(&self) -> io::Result<PathBuf> {
        let name = Path::new(self.words.first().ok_or(io::ErrorKind::NotFound)?);
        let folder = self.folder.clone().unwrap_or(".".into());
        if name.components().count() > 1 {
            return std::path::absolute(folder.join(name));
        }
        let search_path = self.environment.iter().find(|(key, _)| key.eq_ignore_ascii_case("PATH"));
        which::which_in(name, search_path.map(|(_, value)| value), folder)
            .map_err(|_| io::ErrorKind::NotFound.into())
    }

    /// With no arguments yet.
    #[cfg(not(target_os = "linux"))]
    pub(super) fn command(
        &self,
        input: &io::PipeReader,
        output: io::PipeWriter,
    ) -> io::Result<std::process::Command> {
        let mut command = std::process::Command::new(self.program()?);
        command.env_clear().envs(self.environment.iter().cloned());
        command.current_dir(self.folder.clone().unwrap_or(".".into()));
        command.stdin(input.try_clone()?).stdout(output.try_clone()?).stderr(output);
        Ok(command)
    }
}
