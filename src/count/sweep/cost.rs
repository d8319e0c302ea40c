//! What a sweep will cost. That depends on how many states it holds at once.
//!
//! A state is settled by the pieces on a window of squares just behind, so there are at most as
//! many states as placements on that window. Those are quick to sample, but very many can share a
//! state. So where the cost matters, the window is swept without counts, to see how many merge.

use rustc_hash::FxHashMap;

use super::{MOST_KINDS, Sweep};
use crate::board::Bitboard;
use crate::count::estimate::{self, Cost};
use crate::count::geometry::{home, slides};

/// Below this much work, a closer estimate would take longer than it could save.
const WORTH_MERGING: f64 = 2e8;
/// Past this many states, the rest of the window is sampled.
const MOST_MERGED: usize = 1 << 18;

/// The squares open to each kind, and how many pieces of each are left to place.
type State = ([Bitboard; MOST_KINDS], [u8; MOST_KINDS]);

impl Sweep<'_> {
    pub fn cost(&self) -> Cost {
        let (window, beyond) = self.window();
        let ahead: Bitboard = window.iter().chain(beyond).copied().collect();
        let group = |kind: usize| self.groups.get(kind);
        let start: State = (
            std::array::from_fn(|kind| {
                group(kind)
                    .map_or(Bitboard::EMPTY, |group| home(self.geometry.shape, group.piece) & ahead)
            }),
            std::array::from_fn(|kind| group(kind).map_or(0, |group| group.size as u8)),
        );
        let rough = self.cost_of(self.placements_on(window, &[start]));
        // A slider's threats run past the window, so its states merge too little to matter.
        if rough.work < WORTH_MERGING || self.has_sliders() {
            rough
        } else {
            self.cost_of(self.states_on(window, start))
        }
    }

    fn cost_of(&self, states: f64) -> Cost {
        let counts: f64 = self.groups.iter().map(|group| group.size as f64 + 1.0).product();
        let count_bytes = counts * if self.needs_wide_numbers() { 32.0 } else { 8.0 };
        // The open squares are kept twice: in the list of states and in its index.
        let key_bytes = if self.groups.len() == 1 { 40.0 } else { 100.0 };
        let squares = self.geometry.shape.area() * (1 + self.orbits().len());
        Cost {
            work: states * squares as f64 * (15.0 + count_bytes / 8.0),
            // One layer is read while the next is written.
            memory: 2.0 * states * (key_bytes + count_bytes),
        }
    }

    fn has_sliders(&self) -> bool {
        self.groups.iter().any(|group| slides(group.piece))
    }

    /// The window, in the middle of the largest part, and the squares after it. For leapers it is
    /// as long as a threat. For sliders it is half the part, after which the squares ahead run out.
    fn window(&self) -> (&[usize], &[usize]) {
        let part = self.parts.iter().max_by_key(|part| part.len()).map_or(&[][..], |part| part);
        let reach = |(step, &square): (usize, &usize)| {
            let closed = (0..self.groups.len())
                .flat_map(|kind| self.closes::<MOST_KINDS>(kind, square))
                .fold(Bitboard::EMPTY, |all, set| all | set);
            part[step..].iter().rposition(|&later| closed.contains(later))
        };
        let span = match self.has_sliders() {
            true => part.len() / 2,
            false => part.iter().enumerate().filter_map(reach).max().unwrap_or(0),
        };
        part[(part.len() - span) / 2..].split_at(span)
    }

    /// What a state can become on a square: first with no piece there, then with each kind.
    fn successors(&self, (open, left): State, square: usize) -> impl Iterator<Item = State> {
        let passed = open.map(|set| set & !Bitboard::only(square));
        let kinds =
            (0..MOST_KINDS).filter(move |&kind| left[kind] > 0 && open[kind].contains(square));
        std::iter::once((passed, left)).chain(kinds.map(move |kind| {
            let (closed, mut left) = (self.closes::<MOST_KINDS>(kind, square), left);
            left[kind] -= 1;
            (std::array::from_fn(|other| passed[other] & !closed[other]), left)
        }))
    }

    /// A guess at the number of ways to continue the states over the squares.
    fn placements_on(&self, squares: &[usize], states: &[State]) -> f64 {
        let states_each = |dice: &mut estimate::Dice| {
            let state = states[(dice.throw() * states.len() as f64) as usize];
            dice.descend((0, state), |&(step, state), children, _| {
                let Some(&square) = squares.get(step) else { return 1.0 };
                // An empty square leaves more ways on than a piece does.
                let sizes = std::iter::once(2.0).chain(std::iter::repeat(1.0));
                children
                    .extend(self.successors(state, square).map(|next| (step + 1, next)).zip(sizes));
                0.0
            })
        };
        // `mean` takes more samples of more work, so it is given work and not states.
        let work = self.cost_of(1.0).work;
        estimate::mean(|dice| work * states.len() as f64 * states_each(dice)) / work
    }

    /// The most states held at once over the window.
    fn states_on(&self, window: &[usize], start: State) -> f64 {
        let (mut states, mut most) = (vec![start], 1);
        for (step, &square) in window.iter().enumerate() {
            if states.len() > MOST_MERGED {
                return self.placements_on(&window[step..], &states);
            }
            let (mut places, mut next) = (FxHashMap::default(), Vec::<State>::new());
            for (open, left) in states.iter().flat_map(|&state| self.successors(state, square)) {
                let place = *places.entry(open).or_insert_with(|| {
                    next.push((open, left));
                    next.len() - 1
                });
                // A merged state can take a piece if any placement in it can.
                next[place].1 = std::array::from_fn(|kind| next[place].1[kind].max(left[kind]));
            }
            most = most.max(next.len());
            states = next;
        }
        most as f64
    }
}
