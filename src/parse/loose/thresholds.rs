//! Every number with which the loose reader weighs a line.

/// A line with more cells than this is nothing like a row.
pub const MOST_CELLS: usize = 1000;
/// Brackets around so many items are a list, not the marks around a single square.
pub const LEAST_LIST_ITEMS: usize = 4;
/// Fewer lines of only dashes or only commas are an underline or a spreadsheet's gap.
pub const LEAST_EMPTY_ROWS: usize = 4;
/// Text with no perfect row is taken for a table if so many lines have so many separators.
pub const TABLE_LINES: usize = 6;
pub const TABLE_SEPARATORS: usize = 6;
/// A line is mostly squares if it has so many, and they are at least this part of its cells.
pub const LEAST_SQUARES: usize = 4;
pub const SHARE_OF_SQUARES: (usize, usize) = (2, 3);
/// So many such lines are a board, although none of them is a row.
pub const LEAST_LINES_OF_SQUARES: usize = 4;
/// So are this many lines with no word in them, or with as many words as a row has squares.
pub const LEAST_LINES_WITHOUT_PROSE: usize = 6;
/// A word of prose has at least so many letters.
pub const LEAST_WORD_LENGTH: usize = 3;
/// Damaged file labels still have so many of their letters, and at most so many strays.
pub const LEAST_LABELS: usize = 6;
pub const MOST_STRAY_LABELS: usize = 2;
/// Labels written without gaps are told from a word by so many of them running in order.
pub const LABELS_IN_ORDER: usize = 4;
