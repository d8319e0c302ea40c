//! Every method against the plain search, and the search against the rules' own words.

use std::collections::BTreeMap;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng as Random;

use super::*;
use crate::attack::threats;
use crate::board::{Bitboard, Diagram, Piece, Shape};
use crate::parse::Letters;

fn question(material: &str, rule: Rule, shape: &str) -> Question {
    let material = Material::parse(material, Letters::English).unwrap();
    Question::new(material, rule, parse_shape(shape).unwrap()).unwrap()
}

/// A question with between 1 and `most` placements before the rule is applied.
fn random_question(random: &mut Random, most: u128) -> Question {
    loop {
        let rule = *[Rule::Enemies, Rule::Check, Rule::All].choose(random).unwrap();
        let stock: &[u8] = if rule == Rule::Check { b"QRBNPqrbnp" } else { b"KQRBNPkqrbnp" };
        let kinds: Vec<_> =
            (0..random.random_range(1..8)).map(|_| *stock.choose(random).unwrap()).collect();
        let mut material: String = (0..random.random_range(1..12))
            .map(|_| char::from(*kinds.choose(random).unwrap()))
            .collect();
        material += if rule == Rule::Check { "Kk" } else { "" };
        let files = random.random_range(1..=9);
        let ranks = if files < 9 && random.random() { files } else { random.random_range(1..=7) };
        let question = question(&material, rule, &Shape { files, ranks }.to_string());
        if (U256::ONE..=most.into()).contains(&question.placements()) {
            return question
                .by(Piece::from_letter(*material.as_bytes().choose(random).unwrap()).unwrap())
                .unwrap();
        }
    }
}

fn searched(question: &Question) -> Counts {
    let mut answer = Counts {
        count: U256::ZERO,
        by_square: question.shape.squares().map(|s| (s, U256::ZERO)).collect(),
    };
    for diagram in question.list() {
        answer.count += 1;
        for (square, _) in
            diagram.pieces().filter(|&(_, letter)| Piece::from_letter(letter) == question.by)
        {
            *answer.by_square.get_mut(&square).unwrap() += 1;
        }
    }
    answer
}

#[test]
fn every_method_equals_the_plain_search() {
    let random = &mut Random::seed_from_u64(6);
    for _ in 0..1200 {
        let by_square = random_question(random, 150_000);
        let expected = searched(&by_square);
        let plain = Question { by: None, ..by_square.clone() };
        for (with, without) in by_square.plans().iter().zip(plain.plans()) {
            assert_eq!(with.run(&|_| {}), expected, "{by_square:?}");
            assert_eq!(
                without.run(&|_| {}),
                Counts { by_square: BTreeMap::new(), ..expected },
                "{plain:?}"
            );
        }
    }
}

/// Tries every arrangement, and judges only finished boards.
fn by_the_book(
    question: &Question,
    left: &[Piece],
    diagram: &mut Diagram,
    found: &mut std::collections::HashSet<Diagram>,
) {
    let shape = question.shape;
    let [piece, others @ ..] = left else {
        let pieces: Vec<_> = diagram
            .pieces()
            .map(|(at, letter)| (at, Piece::from_letter(letter).unwrap()))
            .collect();
        let occupied: Bitboard = pieces.iter().map(|&(at, _)| shape.index(at)).collect();
        let offends = |&(from, attacker): &(_, Piece)| {
            let seen = threats(shape, attacker, from, occupied);
            pieces.iter().any(|&(at, victim)| {
                seen.contains(shape.index(at)) && question.rule.forbids(attacker, victim)
            })
        };
        return found.extend((!pieces.iter().any(offends)).then_some(*diagram));
    };
    for square in geometry::home(shape, *piece).indices().map(|index| shape.square(index)) {
        if diagram.get(square).is_none() {
            diagram.set(square, Some(piece.letter()));
            by_the_book(question, others, diagram, found);
            diagram.set(square, None);
        }
    }
}

#[test]
fn the_search_lists_each_placement_once() {
    let random = &mut Random::seed_from_u64(7);
    for question in (0..400).map(|_| random_question(random, 8000)) {
        let pieces: Vec<_> =
            question.material.groups().flat_map(|group| vec![group.piece; group.size]).collect();
        if pieces.len() <= 5 {
            let mut expected = std::collections::HashSet::new();
            by_the_book(&question, &pieces, &mut Diagram::empty(question.shape), &mut expected);
            assert!(
                question.list().all(|diagram| expected.remove(&diagram)) && expected.is_empty(),
                "{question:?}"
            );
        }
    }
}

#[test]
fn counts_past_128_bits_are_exact() {
    // With one army there is no enemy, and the answer is 64! / (10!⁵ 14!).
    let alone = question("10K10Q10R10B10N", Rule::Enemies, "8x8");
    assert_eq!(
        alone.plan().run(&|_| {}).count.to_string(),
        "2313094526246774004934828077283528805445734400"
    );
    // The sum, over the enemy king's square, of the ways to fill the squares left to each kind.
    let guarded =
        question("15K15N15Pk", Rule::Enemies, "8x8").by(Piece::from_letter(b'N').unwrap()).unwrap();
    let answer = guarded.plan().run(&|_| {});
    assert_eq!(answer.count.to_string(), "77722437071677608820500748254720");
    assert_eq!(answer.by_square.values().sum::<U256>(), answer.count * 15);
}

#[test]
fn a_sweep_is_charged_for_its_states_and_not_for_its_placements() {
    // The peak memory of real runs.
    for (material, measured) in [("8p3P9K", 85e6), ("8K8P8p", 170e6), ("10N8P", 150e6)] {
        let cost = question(material, Rule::All, "8x8").plan().cost();
        assert!((0.5..2.0).contains(&(cost.memory / measured)), "{material}: {cost:?}");
        assert!(cost.is_reasonable(), "{material}: {cost:?}");
    }
    assert!(!question("6K6N4P4p", Rule::All, "8x8").plan().cost().is_reasonable());
}

#[test]
fn a_list_is_charged_only_up_to_the_last_placement_wanted() {
    let is_reasonable = |material, wanted| {
        question(material, Rule::Enemies, "8x8").listing_cost(wanted).is_reasonable()
    };
    assert!(is_reasonable("9Q9q", 1));
    // There are not so many, or none at all, so the search would run to its end.
    assert!(!is_reasonable("9Q9q", 100_000));
    assert!(!is_reasonable("10Q10q", 1));
}
