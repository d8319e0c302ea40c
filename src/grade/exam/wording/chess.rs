//! Wrong verdicts in Italian: which pieces, in which situations, and one example.

use std::collections::{BTreeMap, BTreeSet};

use crate::attack::{DIAGONAL, Pattern, STRAIGHT};
use crate::board::{Board, Color, Piece, Role, Square, Step};
use crate::check::Position;
use crate::grade::Rule;
use crate::grade::cases::Wrap;
use crate::grade::exam::inquiry::{Finding, culprit};
use crate::grade::exam::situation::{Aim, Blocker, Edge, Family, Order, Situation};
use crate::italian::listed;
use crate::report::Vocabulary;

/// A clause for each set of pieces that go wrong in the same situations.
pub(super) fn clauses(findings: &[Finding]) -> String {
    let mut pieces_in: BTreeMap<Situation, BTreeSet<Piece>> = BTreeMap::new();
    let mut clauses = Vec::new();
    for finding in findings {
        if finding.rule == Rule::Output {
            clauses.push(of_whole_verdict(finding));
        } else {
            pieces_in.entry(finding.situation).or_default().insert(finding.piece);
        }
    }
    let mut groups: Vec<(&BTreeSet<Piece>, Vec<Situation>)> = Vec::new();
    for (&situation, pieces) in &pieces_in {
        let is_its = |(own, known): &&mut (_, Vec<Situation>)| {
            *own == pieces && are_told_together(known[0], situation)
        };
        match groups.iter_mut().find(is_its) {
            Some((_, known)) => known.push(situation),
            None => groups.push((pieces, vec![situation])),
        }
    }
    clauses.extend(groups.iter().map(|(pieces, situations)| clause(pieces, situations)));
    clauses.dedup();
    clauses.join("; ")
}

fn are_told_together(one: Situation, other: Situation) -> bool {
    std::mem::discriminant(&one) == std::mem::discriminant(&other)
}

fn of_whole_verdict(finding: &Finding) -> String {
    let king = Board::name(Role::King.of(finding.defender).letter());
    match finding.situation {
        Situation::BothInCheck => {
            format!("{king} non risulta sotto scacco quando lo è anche l'altro")
        }
        Situation::SeveralChecks => {
            "un re minacciato da più pezzi non risulta sotto scacco".to_owned()
        }
        Situation::Echo => format!("{king} risulta sotto scacco ogni volta che lo è l'altro"),
        _ => "il verdetto è sbagliato con alcune combinazioni di pezzi".to_owned(),
    }
}

/// All the situations are of one variant.
fn clause(pieces: &BTreeSet<Piece>, situations: &[Situation]) -> String {
    let (subject, is_plural) = subject(pieces);
    let verb = |one, many| if is_plural { many } else { one };
    let gives = verb("dà", "danno");
    let details: Vec<_> = situations.iter().map(|&situation| detail(situation)).collect();
    let is_pawn = pieces.iter().all(|piece| piece.role == Role::Pawn);
    let (neither, both) = (details.join(" né "), listed(&details));
    let steps: Vec<Step> = situations.iter().filter_map(|situation| step_of(*situation)).collect();
    let predicate = match situations[0] {
        Situation::Always => format!("non {gives} mai scacco"),
        Situation::Towards(_) => lost_directions(pieces, &steps, gives),
        Situation::From(_) | Situation::Onto(_) | Situation::Adjacent | Situation::Beyond(_) => {
            format!("non {gives} scacco {neither}")
        }
        Situation::MissedInCompany => {
            format!("a volte non {gives} scacco se ci sono altri pezzi sulla scacchiera")
        }
        situation if situation.family() == Family::Company => {
            format!("non {gives} scacco se nel file {}", details.join(" o "))
        }
        Situation::Anywhere => format!("{gives} scacco da qualunque casella"),
        Situation::Through(_) if steps.len() == situations.len() => format!(
            "{} attraverso gli altri pezzi {}",
            verb("passa", "passano"),
            directions(&steps, " e ")
        ),
        Situation::Through(_) => format!("{} attraverso {both}", verb("passa", "passano")),
        Situation::Wraps { .. } => {
            let crossings: BTreeSet<_> = details.iter().cloned().collect();
            let crossings = crossings.into_iter().collect::<Vec<_>>();
            format!("{} {}", verb("scavalca", "scavalcano"), listed(&crossings))
        }
        Situation::Along(_) => format!(
            "{} anche {}, a qualunque distanza",
            verb("minaccia", "minacciano"),
            directions(&steps, " e ")
        ),
        Situation::At(_) if is_pawn && let Some(squares) = pawn_squares(pieces, &steps) => {
            format!("{} anche {squares}", verb("minaccia", "minacciano"))
        }
        Situation::At(_) if steps.len() <= 2 => format!(
            "{} anche la casella {}",
            verb("minaccia", "minacciano"),
            details.join(" e quella ")
        ),
        Situation::At(_) => format!(
            "{} anche caselle che non {}",
            verb("minaccia", "minacciano"),
            verb("dovrebbe", "dovrebbero")
        ),
        Situation::OwnKing => format!("{gives} scacco al proprio re"),
        Situation::MissedSometimes => {
            format!("a volte non {gives} scacco quando {}", verb("dovrebbe", "dovrebbero"))
        }
        _ => format!("a volte {gives} scacco quando non {}", verb("dovrebbe", "dovrebbero")),
    };
    format!("{subject} {predicate}")
}

/// `la torre e l'alfiere nero`: a colour is named only where the other is not in the set.
fn subject(pieces: &BTreeSet<Piece>) -> (String, bool) {
    let side = |color: Color| Role::ALL.iter().all(|role| pieces.contains(&role.of(color)));
    match (side(Color::White), side(Color::Black), pieces.len()) {
        (true, true, _) => return ("i pezzi".to_owned(), true),
        (true, _, 6) => return ("i pezzi bianchi".to_owned(), true),
        (_, true, 6) => return ("i pezzi neri".to_owned(), true),
        _ => {}
    }
    let name = |role: Role| match Color::ALL.map(|color| pieces.contains(&role.of(color))) {
        [true, true] => Some(noun(role)),
        [false, false] => None,
        [is_white, _] => {
            Some(Board::name(role.of(if is_white { Color::White } else { Color::Black }).letter()))
        }
    };
    let names: Vec<_> = Role::ALL.into_iter().filter_map(name).collect();
    (listed(&names), names.len() > 1)
}

fn noun(role: Role) -> String {
    let name = Board::name(role.of(Color::White).letter());
    name.rsplit_once(' ').map_or(&*name, |(noun, _)| noun).to_owned()
}

fn step_of(situation: Situation) -> Option<Step> {
    match situation {
        Situation::Towards(step)
        | Situation::Along(step)
        | Situation::At(step)
        | Situation::Through(Blocker::Towards(step)) => Some(step),
        _ => None,
    }
}

fn detail(situation: Situation) -> String {
    let line = |edge| match edge {
        Edge::Rank(7) => "traversa 8 (la prima riga del file)",
        Edge::Rank(_) => "traversa 1 (l'ultima riga del file)",
        Edge::File(0) => "colonna a",
        Edge::File(_) => "colonna h",
    };
    let comes = |order, is_plural| {
        let place = if order == Order::Before { "più indietro" } else { "più avanti" };
        format!("{place} {}", if is_plural { "ci sono" } else { "c'è" })
    };
    match situation {
        Situation::From(edge) => format!("dalla {}", line(edge)),
        Situation::Onto(edge) => format!("a un re che sta sulla {}", line(edge)),
        Situation::Adjacent => "dalla casella accanto al re".to_owned(),
        Situation::Beyond(1) => "da più di una casella di distanza".to_owned(),
        Situation::Beyond(most) => format!("da più di {most} caselle di distanza"),
        Situation::BlockedLine(order) => {
            format!("{} un pezzo che punta al re ma ha la strada sbarrata", comes(order, false))
        }
        Situation::Twin(order) => format!("{} un altro pezzo uguale", comes(order, false)),
        Situation::Comrades(order, 1) => {
            format!("{} un altro pezzo dello stesso colore", comes(order, false))
        }
        Situation::Comrades(order, least) => {
            format!("{} almeno {least} pezzi dello stesso colore", comes(order, true))
        }
        Situation::Through(Blocker::Any) => "gli altri pezzi".to_owned(),
        Situation::Through(Blocker::Friend) => "i pezzi del proprio colore".to_owned(),
        Situation::Through(Blocker::Enemy) => "i pezzi avversari".to_owned(),
        Situation::Through(Blocker::NextToPiece) => {
            "un pezzo che sta nella prima casella del percorso".to_owned()
        }
        Situation::Through(Blocker::NextToKing) => "un pezzo che sta accanto al re".to_owned(),
        Situation::Through(Blocker::Towards(step)) => {
            format!("gli altri pezzi {}", direction(step))
        }
        Situation::Through(Blocker::Kind(role)) => noun(role),
        Situation::Through(Blocker::KingInCheck) => "il proprio re, se è sotto scacco".to_owned(),
        Situation::Wraps { wrap: Wrap::Ranks, .. } => {
            "il bordo in alto o in basso (rientrando dalla parte opposta)".to_owned()
        }
        Situation::Wraps { wrap: Wrap::Files, .. } => {
            "il bordo laterale (rientrando dalla parte opposta)".to_owned()
        }
        Situation::Wraps { wrap: Wrap::NextRow, .. } => {
            "il bordo laterale (rientrando dalla riga vicina)".to_owned()
        }
        Situation::At(step) => offset(step),
        _ => String::new(),
    }
}

/// The usual wrong squares of one pawn, as a player would name them.
fn pawn_squares(pawns: &BTreeSet<Piece>, steps: &[Step]) -> Option<&'static str> {
    let pawn = pawns.first().filter(|_| pawns.len() == 1)?;
    let forward = Pattern::of(*pawn).steps[0].1;
    match steps.iter().map(|&(right, up)| (right, up * forward)).collect::<Vec<_>>()[..] {
        [(0, 1)] => Some("la casella davanti a sé"),
        [(-1, -1), (1, -1)] => Some("all'indietro"),
        _ => None,
    }
}

fn lost_directions(pieces: &BTreeSet<Piece>, lost: &[Step], gives: &str) -> String {
    let all = pieces.iter().flat_map(|&piece| Pattern::of(piece).steps.iter().copied());
    let kept: Vec<_> =
        all.filter(|step| !lost.contains(step)).collect::<BTreeSet<_>>().into_iter().collect();
    let is_one_role =
        pieces.iter().all(|piece| Some(piece.role) == pieces.first().map(|first| first.role));
    let are_jumps = lost[0].0.abs() + lost[0].1.abs() == 3;
    match (lost.len(), kept.len()) {
        (1, _) if are_jumps => {
            format!("non {gives} scacco con uno degli otto salti, quello {}", offset(lost[0]))
        }
        (_, 1) if are_jumps => {
            format!("{gives} scacco solo con un salto, quello {}", offset(kept[0]))
        }
        (count, _) if are_jumps => format!("non {gives} scacco con {count} degli otto salti"),
        (3.., 1..=2) if is_one_role => format!("{gives} scacco solo {}", directions(&kept, " e ")),
        _ => format!("non {gives} scacco {}", directions(lost, " né ")),
    }
}

fn directions(steps: &[Step], conjunction: &str) -> String {
    let are_just =
        |all: &[Step]| steps.len() == all.len() && all.iter().all(|step| steps.contains(step));
    if are_just(&DIAGONAL) {
        "in diagonale".to_owned()
    } else if are_just(&STRAIGHT) {
        "in orizzontale e in verticale".replace(" e ", conjunction)
    } else {
        steps.iter().copied().map(direction).collect::<Vec<_>>().join(conjunction)
    }
}

fn direction((right, up): Step) -> String {
    let (side, height) =
        (if right > 0 { "destra" } else { "sinistra" }, if up > 0 { "l'alto" } else { "il basso" });
    match (right, up) {
        (0, _) => format!("verso {height}"),
        (_, 0) => format!("verso {side}"),
        _ => format!("in diagonale verso {height} a {side}"),
    }
}

/// `due righe più in alto e una colonna più a destra`
fn offset((right, up): Step) -> String {
    let count = |steps: i8, one: &str, many: &str| match steps.unsigned_abs() {
        1 => format!("una {one}"),
        2 => format!("due {many}"),
        more => format!("{more} {many}"),
    };
    let rows =
        format!("{} più in {}", count(up, "riga", "righe"), if up > 0 { "alto" } else { "basso" });
    let columns = format!(
        "{} più a {}",
        count(right, "colonna", "colonne"),
        if right > 0 { "destra" } else { "sinistra" }
    );
    let parts = [(up, rows), (right, columns)].into_iter().filter(|&(steps, _)| steps != 0);
    parts.map(|(_, part)| part).collect::<Vec<_>>().join(" e ")
}

/// What is true of one king on a small board, and what the program says.
/// No piece is named as a suspect unless `blames_a_piece`.
pub(super) fn example(board: &Board, defender: Color, blames_a_piece: bool) -> String {
    let named = |at: Square| {
        format!("{} (riga {}, colonna {})", board.name_piece(at), 7 - at.rank, at.file)
    };
    let king = named(board.king(defender));
    let attackers: Vec<_> = board.attackers(defender).map(named).collect();
    if !attackers.is_empty() {
        let verb = if attackers.len() == 1 { "minaccia" } else { "minacciano" };
        return format!(
            "Qui {} {verb} {king}, ma il programma non se ne accorge.",
            listed(&attackers)
        );
    }
    let suspect = culprit(board, defender).filter(|_| blames_a_piece);
    let truth = match Aim::all(board, defender).find(|aim| Some(aim.piece) == suspect) {
        Some(aim) if aim.piece.color != defender && aim.is_on_own_line() => {
            let blockers: Vec<_> = aim.blockers().map(named).collect();
            let verb = if blockers.len() == 1 { "c'è" } else { "ci sono" };
            format!("tra {} e {king} {verb} {}", named(aim.from), listed(&blockers))
        }
        Some(aim) => format!("{} non minaccia {king}", named(aim.from)),
        None => format!("nessuno minaccia {king}"),
    };
    format!("Qui {truth}, ma il programma vede uno scacco.")
}
