//! Picks the cheapest method for a question, and runs it.

use std::collections::BTreeMap;

use ethnum::{I256, U256};

use super::completion::Completion;
use super::estimate::Cost;
use super::geometry::Geometry;
use super::material::Group;
use super::pair::LastPair;
use super::question::{Question, Rule};
use super::sums::Sums;
use super::sweep::Sweep;
use super::tree::{Leaves, Tree};
use super::ways::binomial;
use crate::board::{Color, Role, Square};

/// With up to this many free pieces, every sum of a completion fits a machine word.
const NARROW: usize = 7;

/// What a count comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counts {
    /// The placements that obey the rule.
    pub count: U256,
    /// How many of them have the piece on each square, if that was asked; otherwise it is empty.
    pub by_square: BTreeMap<Square, U256>,
}

/// A question with its method chosen, and what that will cost.
pub struct Strategy<'a> {
    question: &'a Question,
    /// `None` if the material does not fit.
    method: Option<Method>,
    cost: Cost,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Method {
    ListArmy(Color),
    ListKings,
    ListAllButTwo,
    Sweep,
}

impl Question {
    /// Works out how to count. It takes a moment at most, however long the count would.
    pub fn plan(&self) -> Strategy<'_> {
        let cheapest = |plans: Vec<_>| {
            let is_cheaper = |a: &Strategy, b: &Strategy| {
                (!a.cost.is_reasonable(), a.cost.work) <= (!b.cost.is_reasonable(), b.cost.work)
            };
            plans.into_iter().reduce(|a, b| if is_cheaper(&a, &b) { a } else { b })
        };
        cheapest(self.plans()).unwrap_or(Strategy {
            question: self,
            method: None,
            cost: Cost::default(),
        })
    }

    /// A plan for each method that applies.
    pub(super) fn plans(&self) -> Vec<Strategy<'_>> {
        let methods: &[Method] = match self.rule {
            _ if self.placements() == 0 => &[],
            Rule::Enemies => &Color::ALL.map(Method::ListArmy),
            Rule::Check => &[Method::ListKings],
            Rule::All => &[Method::ListAllButTwo, Method::Sweep],
        };
        let plan = |&method| {
            Some(Strategy {
                question: self,
                method: Some(method),
                cost: self.apply(method, Estimate)?,
            })
        };
        methods.iter().filter_map(plan).collect()
    }

    /// Under `all`, colour matters only to pawns, so the two armies' other pieces are counted as one.
    fn groups(&self) -> Vec<Group> {
        if self.rule != Rule::All {
            return self.material.groups().collect();
        }
        // The pieces that close the most squares go first.
        let colourless =
            [Role::Queen, Role::Rook, Role::Bishop, Role::King, Role::Knight].map(|role| Group {
                piece: role.of(Color::White),
                size: Color::ALL.iter().map(|&color| self.material.number_of(role.of(color))).sum(),
            });
        let pawns = self.material.groups().filter(|group| group.piece.role == Role::Pawn);
        colourless.into_iter().filter(|group| group.size > 0).chain(pawns).collect()
    }

    /// Sets a method up and hands it to `action`; `None` if it does not apply.
    fn apply<A: Action>(&self, method: Method, action: A) -> Option<A::Output> {
        let groups = self.groups();
        let geometry = &Geometry::new(self.shape, &groups);
        let by = self.by.and_then(|by| {
            groups.iter().position(|group| {
                group.piece == by || by.role != Role::Pawn && group.piece.role == by.role
            })
        });
        let is_fixed = |group: &Group| match method {
            Method::ListArmy(color) => group.piece.color == color,
            _ => group.piece.role == Role::King,
        };
        match method {
            Method::Sweep => Sweep::new(geometry, &groups, by).map(|sweep| action.sweep(&sweep)),
            Method::ListAllButTwo if pieces(&groups) < 2 => None,
            Method::ListAllButTwo => {
                let tree = Tree::new(geometry, &groups, 2, |_, _| true);
                Some(action.tree(&tree, &LastPair::new(&tree, &groups, by)))
            }
            Method::ListArmy(_) | Method::ListKings => {
                let (mut fixed, free): (Vec<_>, Vec<_>) = groups.into_iter().partition(is_fixed);
                // Symmetry is applied when a group is complete, so small groups go first.
                fixed.sort_by_key(|group| group.size);
                let tree =
                    Tree::new(geometry, &fixed, 0, |one, other| self.rule.forbids(one, other));
                Some(match pieces(&free) {
                    ..=NARROW => action.tree(
                        &tree,
                        &Completion::<i64>::new(geometry, self.rule, &fixed, &free, self.by),
                    ),
                    _ => action.tree(
                        &tree,
                        &Completion::<I256>::new(geometry, self.rule, &fixed, &free, self.by),
                    ),
                })
            }
        }
    }

    /// In how many ways the pieces that were counted as one can be given their colours.
    fn colourings(&self) -> I256 {
        let roles =
            Role::ALL.into_iter().filter(|&role| self.rule == Rule::All && role != Role::Pawn);
        let sizes =
            roles.map(|role| Color::ALL.map(|color| self.material.number_of(role.of(color))));
        sizes.map(|[white, black]| I256::from(binomial(white + black, white))).product()
    }
}

impl Strategy<'_> {
    /// What running it is expected to take.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// Counts, whatever the cost, on every core. `progress` is told each share done; they add up to 1.
    pub fn run(&self, progress: &(dyn Fn(f64) + Sync)) -> Counts {
        let question = self.question;
        let execute =
            Execute { blank: Sums::new(question.by.is_some()), cost: self.cost, progress };
        let Some(sums) = self.method.and_then(|method| question.apply(method, execute)) else {
            let squares = question.shape.squares().filter(|_| question.by.is_some());
            return Counts {
                count: U256::ZERO,
                by_square: squares.map(|square| (square, U256::ZERO)).collect(),
            };
        };
        let colourings = question.colourings();
        let by_square = question.by.map(|by| {
            // One placement was counted for all its mirror images, so a square gets the mean over its
            // own images. Where colours were merged, the piece gets its colour's share of that.
            let symmetries = Geometry::new(question.shape, &question.groups()).symmetries;
            let (own, other) = (
                question.material.number_of(by),
                question.material.number_of(by.role.of(!by.color)),
            );
            let alike =
                if question.rule == Rule::All && by.role != Role::Pawn { own + other } else { own };
            let at = |square| {
                let index = question.shape.index(square);
                let orbit: I256 = symmetries.iter().map(|image| sums.at(image[index].into())).sum();
                (orbit * colourings * own as i128 / (symmetries.len() * alike) as i128).as_u256()
            };
            question.shape.squares().map(|square| (square, at(square))).collect()
        });
        Counts {
            count: (sums.total * colourings).as_u256(),
            by_square: by_square.unwrap_or_default(),
        }
    }
}

fn pieces(groups: &[Group]) -> usize {
    groups.iter().map(|group| group.size).sum()
}

/// What is done with a method once it is set up.
trait Action {
    type Output;

    fn tree(self, tree: &Tree, leaves: &impl Leaves) -> Self::Output;
    fn sweep(self, sweep: &Sweep) -> Self::Output;
}

struct Estimate;

impl Action for Estimate {
    type Output = Cost;

    fn tree(self, tree: &Tree, leaves: &impl Leaves) -> Cost {
        Cost { work: tree.work(leaves), memory: 0.0 }
    }

    fn sweep(self, sweep: &Sweep) -> Cost {
        sweep.cost()
    }
}

struct Execute<'a> {
    blank: Sums,
    cost: Cost,
    progress: &'a (dyn Fn(f64) + Sync),
}

impl Action for Execute<'_> {
    type Output = Sums;

    fn tree(self, tree: &Tree, leaves: &impl Leaves) -> Sums {
        tree.count(leaves, &self.blank, self.cost.work, self.progress)
    }

    fn sweep(self, sweep: &Sweep) -> Sums {
        sweep.count(self.cost, self.progress)
    }
}
