//! Runs other people's programs within limits. `system` has what differs between Unix and
//! Windows, and `kernel` what only Linux offers.

mod denial;
mod host;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "not_linux/mod.rs")]
mod kernel;
mod launch;
mod limits;
mod meter;
mod run;
mod signal;
mod stop;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod system;
mod watch;

pub(super) use self::denial::Denial;
pub(super) use self::host::Host;
pub(super) use self::kernel::Cage;
pub use self::kernel::can_confine;
pub(super) use self::launch::{Environment, Launch, Restraint};
pub(super) use self::limits::Limits;
pub(super) use self::run::printable;
pub use self::run::{Ending, Run};
pub(super) use self::signal::signal_name;
pub use self::stop::Stop;
pub(super) use self::system::{copy_link, is_executable, make_executable, shell};
