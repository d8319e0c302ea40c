//! What one placement of the fixed pieces leaves to the free ones.

use super::terms::{Choice, Term};
use super::{Completion, Free, TermBuffers};
use crate::board::{Bitboard, Piece};
use crate::count::question::Rule;
use crate::count::tree::Node;
use crate::count::ways::Demand;

impl<N> Completion<'_, N> {
    /// Finds each free group's squares and terms; `None` if some group has no room.
    #[inline(always)]
    pub(super) fn prepare(&self, node: &Node, buffers: &mut TermBuffers) -> Option<Choice> {
        let occupied = node.placed.iter().fold(Bitboard::EMPTY, |all, &set| all | set);
        let mut open = !occupied;
        if self.rule == Rule::Enemies {
            for (&piece, set) in self.fixed.iter().zip(node.placed) {
                for square in set.indices() {
                    open &= !self.geometry.tables.threats(piece, square, occupied);
                }
            }
        }
        for (demand, free) in buffers.demands.iter_mut().zip(&self.free) {
            *demand = Demand { squares: open & free.home, size: free.size };
        }

        for (group, free) in self.free.iter().enumerate() {
            let (mut barred, mut exposed) = (Bitboard::EMPTY, Bitboard::EMPTY);
            if group < self.first_slider {
                barred = self.threatening(free.piece, &free.victims, node, occupied);
            }
            for lines in &free.lines {
                // A square that sees a victim past every possible shield is simply barred.
                let shields =
                    lines.shields.iter().fold(occupied, |all, &g| all | buffers.demands[g].squares);
                barred |= self.threatening(lines.like, &lines.victims, node, shields);
                exposed |= self.threatening(lines.like, &lines.victims, node, occupied);
            }
            let squares = &mut buffers.demands[group].squares;
            *squares &= !barred;
            if squares.len() < free.size {
                return None;
            }
            if group >= self.first_slider {
                self.list_terms(
                    free,
                    *squares & exposed,
                    node,
                    occupied,
                    &mut buffers.terms[group],
                );
            }
        }
        let nothing = Bitboard::EMPTY;
        Some(Choice {
            group: self.first_slider,
            next: 0,
            pinned: nothing,
            clear: nothing,
            factor: node.weight.into(),
        })
    }

    #[inline(always)]
    fn threatening(
        &self,
        piece: Piece,
        victims: &[usize],
        node: &Node,
        occupied: Bitboard,
    ) -> Bitboard {
        let mut squares = Bitboard::EMPTY;
        for &group in victims {
            for victim in node.placed[group].indices() {
                squares |= self.geometry.threatening(piece, victim, occupied);
            }
        }
        squares
    }

    /// For each square, a term for each set of one or more of its lines.
    #[inline(always)]
    fn list_terms(
        &self,
        slider: &Free,
        squares: Bitboard,
        node: &Node,
        occupied: Bitboard,
        terms: &mut Vec<Term>,
    ) {
        terms.clear();
        let victims =
            slider.victims.iter().fold(Bitboard::EMPTY, |all, &group| all | node.placed[group]);
        for from in squares.indices() {
            let (start, square) = (terms.len(), Bitboard::only(from));
            for victim in
                (self.geometry.tables.threats(slider.piece, from, occupied) & victims).indices()
            {
                let line = self.between[from][victim];
                for earlier in start..terms.len() {
                    let Term { clear, sign, .. } = terms[earlier];
                    terms.push(Term { square, clear: clear | line, sign: -sign });
                }
                terms.push(Term { square, clear: line, sign: -1 });
            }
        }
    }
}
