//! How large a submission may be.

pub(in crate::grade) const MOST_FILES: usize = 5000;
pub(in crate::grade) const MOST_BYTES: u64 = 128 << 20;
/// How many archives may lie one inside another.
pub(in crate::grade) const MOST_NESTING: usize = 4;
