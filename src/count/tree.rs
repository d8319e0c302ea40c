//! Lists the placements of some groups of pieces, up to symmetry, and has the rest counted for each.
//!
//! Identical pieces go on rising squares, so each set of squares arises once. When a group is
//! complete, its set is kept only if no remaining symmetry makes it smaller. It then stands for its
//! whole orbit, and the symmetries that leave it as it is remain for the next group.

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use super::estimate::{self, Dice, power};
use super::geometry::{Geometry, home, up_to};
use super::material::Group;
use super::sums::Sums;
use crate::board::{Bitboard, Piece};

/// One set of squares for each group. There are at most seven groups.
pub(super) type Sets = [Bitboard; 8];

/// More work than this is cut into many more tasks, so that progress shows.
const LONG: f64 = 5e9;
/// Below this much work, starting threads takes longer than the count.
const WORTH_THREADS: f64 = 5e5;

#[derive(Clone, Copy)]
pub(super) struct Node {
    /// Where each group's next piece may go.
    pub open: Sets,
    pub placed: Sets,
    /// How many placements this one stands for.
    pub weight: u8,
    /// A bit for each symmetry that remains.
    symmetries: u8,
    depth: u8,
}

/// Counts the pieces that the tree leaves out.
pub(super) trait Leaves: Sync {
    /// A thread's own working space.
    type Workspace: Default + Send;

    fn count<S: Simd>(
        &self,
        simd: S,
        node: &Node,
        workspace: &mut Self::Workspace,
        sums: &mut Sums,
    );

    /// A guess at the work of `count`.
    fn work(&self, node: &Node, dice: &mut Dice) -> f64;
}

pub(super) struct Tree<'a> {
    geometry: &'a Geometry,
    /// For a piece of each group on each square, what stays open to each group.
    pub keeps: Vec<[Sets; 64]>,
    /// The group of the piece placed at each depth, and what each group still needs after it.
    slots: Vec<(usize, [u8; 8])>,
    root: Node,
}

impl<'a> Tree<'a> {
    /// Places all but the last `spare` pieces. Two pieces that are `hostile` may not face each other.
    pub fn new(
        geometry: &'a Geometry,
        groups: &[Group],
        spare: usize,
        hostile: impl Fn(Piece, Piece) -> bool,
    ) -> Self {
        let by_group = |set: &dyn Fn(usize, Piece) -> Bitboard| -> Sets {
            std::array::from_fn(|index| {
                groups.get(index).map_or(Bitboard::EMPTY, |group| set(index, group.piece))
            })
        };
        let keeps_of = |(own, group): (usize, &Group)| {
            std::array::from_fn(|square| {
                by_group(&|index, other| {
                    let taken = if index == own { up_to(square) } else { Bitboard::only(square) };
                    !if hostile(group.piece, other) {
                        taken | geometry.clashes(group.piece, square, other)
                    } else {
                        taken
                    }
                })
            })
        };
        let mut needs: [u8; 8] =
            std::array::from_fn(|index| groups.get(index).map_or(0, |group| group.size as u8));
        let mut slots = Vec::new();
        while let Some(group) = needs.iter().position(|&need| need > 0) {
            needs[group] -= 1;
            slots.push((group, needs));
        }
        slots.truncate(slots.len() - spare);

        let symmetries = u8::MAX >> (8 - geometry.symmetries.len());
        let open = by_group(&|_, piece| home(geometry.shape, piece));
        let root = Node { open, placed: Sets::default(), weight: 1, symmetries, depth: 0 };
        Self { geometry, keeps: groups.iter().enumerate().map(keeps_of).collect(), slots, root }
    }

    pub fn work(&self, leaves: &impl Leaves) -> f64 {
        estimate::mean(|dice| {
            dice.descend(self.root, |node, children, dice| {
                let Some((group, needs)) = self.slots.get(usize::from(node.depth)) else {
                    return leaves.work(node, dice);
                };
                let size = |child: &Node| {
                    (0..8).map(|g| power(child.open[g].len(), needs[g].into())).product()
                };
                children.extend(self.children(node).map(|child| (child, size(&child))));
                let closes_group = needs[*group] == 0 && node.symmetries != 1;
                let each =
                    if closes_group { 8.0 + 3.0 * node.placed[*group].len() as f64 } else { 4.0 };
                10.0 + each * node.open[*group].len() as f64
            })
        })
    }

    /// `progress` is told each share of the work, from 0 to 1, as it is done.
    pub fn count<L: Leaves>(
        &self,
        leaves: &L,
        blank: &Sums,
        work: f64,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Sums {
        let mut tasks = vec![self.root];
        for _ in &self.slots {
            if tasks.len() < if work < LONG { 200 } else { 10_000 } {
                tasks = tasks.iter().flat_map(|node| self.children(node)).collect();
            }
        }
        if work >= LONG {
            // Early tasks are the largest. Mixed, the share of tasks done tracks the share of time.
            let mut numbered: Vec<_> = tasks.into_iter().enumerate().collect();
            numbered.sort_unstable_by_key(|(number, _)| number.reverse_bits());
            tasks = numbered.into_iter().map(|(_, task)| task).collect();
        }
        let level = Level::new();
        let start = || (blank.clone(), L::Workspace::default());
        let step = |state: &mut (Sums, L::Workspace), task: &Node| {
            dispatch!(level, simd => self.visit(simd, task, leaves, &mut state.1, &mut state.0));
            progress(1.0 / tasks.len() as f64);
        };
        if work < WORTH_THREADS {
            let mut state = start();
            tasks.iter().for_each(|task| step(&mut state, task));
            return state.0;
        }
        let shares = tasks.iter().par_bridge().fold(
            || Box::new(start()),
            |mut state, task| {
                step(&mut state, task);
                state
            },
        );
        shares.map(|state| state.0).reduce_with(Sums::merge).unwrap_or_else(|| blank.clone())
    }

    /// Compiled for each instruction set, chiefly for the sake of the bit-counting instructions.
    /// Only inlined code gets them, so what counts or scans bits below here is `#[inline(always)]`.
    fn visit<S: Simd, L: Leaves>(
        &self,
        simd: S,
        node: &Node,
        leaves: &L,
        workspace: &mut L::Workspace,
        sums: &mut Sums,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let Some(&(group, _)) = self.slots.get(usize::from(node.depth)) else {
                    return leaves.count(simd, node, workspace, sums);
                };
                for square in node.open[group].indices() {
                    if let Some(child) = self.child(node, square) {
                        self.visit(simd, &child, leaves, workspace, sums);
                    }
                }
            },
        );
    }

    fn children(&self, node: &Node) -> impl Iterator<Item = Node> {
        let (group, _) = self.slots[usize::from(node.depth)];
        node.open[group].indices().filter_map(|square| self.child(node, square))
    }

    #[inline(always)]
    fn child(&self, node: &Node, square: usize) -> Option<Node> {
        let (group, needs) = &self.slots[usize::from(node.depth)];
        let mut child = Node { depth: node.depth + 1, ..*node };
        let mut is_stuck = false;
        for ((open, &keep), &need) in
            child.open.iter_mut().zip(&self.keeps[*group][square]).zip(needs)
        {
            *open &= keep;
            is_stuck |= open.len() < need.into();
        }
        if is_stuck {
            return None;
        }
        child.placed[*group] |= Bitboard::only(square);
        if needs[*group] == 0 && node.symmetries != 1 {
            child.symmetries = self.stabiliser(child.placed[*group], node.symmetries)?;
            child.weight *= (node.symmetries.count_ones() / child.symmetries.count_ones()) as u8;
        }
        Some(child)
    }

    /// The symmetries that leave a set as it is; `None` if one of them makes it smaller.
    fn stabiliser(&self, set: Bitboard, symmetries: u8) -> Option<u8> {
        let mut kept = 1;
        for number in Bitboard(u64::from(symmetries) & !1).indices() {
            let symmetry = &self.geometry.symmetries[number];
            let image: Bitboard =
                set.indices().map(|square| usize::from(symmetry[square])).collect();
            if image < set {
                return None;
            }
            kept |= u8::from(image == set) << number;
        }
        Some(kept)
    }
}
