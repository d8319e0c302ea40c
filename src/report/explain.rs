//! Why each king is in check or is not, in a picture and in words.

use super::figure::{Figure, Mark, Stroke};
use super::verdict::{sentence, write_sentence};
use super::{Described, escapes};
use crate::board::Color;
use crate::check::{BlockedThreat, EnPassant};
use crate::italian::listed;
use crate::parse::Letters;

/// The board with each check's line and, for a safe king, each blocked one.
pub fn illustrate<P: Described>(position: &P) -> Figure {
    let mut figure = Figure::new(position.diagram(), P::SURFACE);
    for color in Color::ALL {
        let king = position.king(color);
        for attacker in position.attackers(color) {
            figure.mark(king, Mark::InCheck);
            figure.mark(attacker, Mark::Attacker);
            figure.join(attacker, king, Stroke::Check);
        }
        for threat in shields(position, color) {
            figure.mark(threat.from, Mark::Blocked);
            threat.blockers.iter().for_each(|&blocker| figure.mark(blocker, Mark::Blocker));
            figure.join(threat.from, king, Stroke::Blocked);
        }
        figure.caption(sentence::<P>(color, position.in_check(color)));
    }
    figure
}

/// How an explanation is written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wording {
    /// The letters of the pieces in the picture.
    pub letters: Letters,
    /// Whether to use a terminal's colours.
    pub colored: bool,
    /// Whether the verdict itself tells of mate. The reasons always do.
    pub mate_in_verdict: bool,
}

/// Appends the picture, then each verdict after `prefix`, with its reasons indented below it.
pub fn explain<P: Described>(
    out: &mut Vec<u8>,
    prefix: &[u8],
    position: &P,
    en_passant: EnPassant,
    Wording { letters, colored, mate_in_verdict }: Wording,
) {
    out.extend_from_slice(illustrate(position).to_text(letters, colored).as_bytes());
    out.push(b'\n');
    for color in Color::ALL {
        let is_mate = mate_in_verdict && position.is_mate(color, || en_passant) == Some(true);
        out.extend_from_slice(prefix);
        write_sentence::<P>(out, color, position.in_check(color), Some(is_mate), colored);
        for reason in
            reasons(position, color).into_iter().chain(escapes::told(position, color, en_passant))
        {
            out.extend_from_slice(format!("  {reason}\n").as_bytes());
        }
    }
}

fn shields<P: Described>(position: &P, color: Color) -> Vec<BlockedThreat> {
    if position.in_check(color) { Vec::new() } else { position.blocked_threats(color) }
}

fn reasons<P: Described>(position: &P, color: Color) -> Vec<String> {
    let king = position.king(color);
    let target = format!("{} in {}", P::KING, P::SURFACE.name(king));
    let checks = position.attackers(color).map(|from| {
        let (attacker, manner) = (position.name_piece(from), position.manner(from, king));
        format!("{attacker} minaccia il {target} {manner}")
    });
    let blocked = shields(position, color).into_iter().map(|threat| {
        let blockers: Vec<_> = threat.blockers.iter().map(|&at| position.name_piece(at)).collect();
        let verb = if blockers.len() == 1 { "c'è" } else { "ci sono" };
        let aiming = position.name_piece(threat.from);
        format!("{aiming} punta al {target}, ma in mezzo {verb} {}", listed(&blockers))
    });
    let mut reasons: Vec<_> = checks.chain(blocked).collect();
    if reasons.is_empty() {
        reasons.push(format!("nessun pezzo avversario minaccia il {target}"));
    }
    reasons
}
