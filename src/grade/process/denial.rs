//! How confinement says no.

/// What a confined program is told when it tries to change a file's mode, owner or times.
#[derive(Clone, Copy)]
pub(in crate::grade) enum Denial {
    /// That it may not.
    Refuse,
    /// That it is done, since `chmod +x` and `cp -p` would otherwise stop an honest script.
    Pretend,
}
