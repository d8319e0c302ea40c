//! What listing will cost. The search stops at the last placement wanted, so that depends on how
//! early in its order the placements come.

use super::scout::not_after;
use super::{Search, work_of};
use crate::count::estimate::{self, Cost, power};
use crate::count::geometry::up_to;
use crate::count::question::Question;

/// How much work a trial of the search may do before its pace is judged.
const TRIAL: f64 = 5e8;
/// How many times to scout, each time only before the placement that the last one found.
const ROUNDS: usize = 4;

impl Question {
    /// How many of `wanted` placements exist, as far as a quick count can tell. Asking a listing for
    /// just that many spares it a long search for more.
    pub fn available(&self, wanted: u64) -> u64 {
        let plan = self.plan();
        if plan.cost().work > TRIAL {
            wanted
        } else {
            plan.run(&|_| {}).count.min(wanted.into()).as_u64()
        }
    }

    /// What listing so many placements is expected to take.
    pub fn listing_cost(&self, wanted: u64) -> Cost {
        let mut trial = self.list().within(Cost { work: TRIAL, memory: 0.0 });
        let found = (0..wanted).zip(&mut trial).count();
        if !trial.gave_up() {
            return on_one_core(trial.work);
        }
        let mut work = trial.work_up_to(&[]);
        if found > 0 {
            work = work.min(TRIAL * wanted as f64 / found as f64);
        }
        // A barren start says little about the rest, so look further before calling it too long.
        let mut last = Vec::new();
        for _ in 0..ROUNDS {
            if on_one_core(work).is_reasonable() {
                break;
            }
            let Some(earlier) = trial.scout(wanted, &last).filter(|earlier| *earlier != last)
            else {
                break;
            };
            work = work.min(trial.work_up_to(&earlier).max(TRIAL));
            last = earlier;
        }
        on_one_core(work)
    }
}

/// A cost assumes two cores, and the search uses one.
fn on_one_core(work: f64) -> Cost {
    Cost { work: 2.0 * work, memory: 0.0 }
}

impl Search {
    /// A guess at the work of reaching the placement `last`, or the end if that is empty.
    fn work_up_to(&self, last: &[usize]) -> f64 {
        estimate::mean(|dice| {
            dice.descend(Vec::new(), |placed: &Vec<usize>, children, _| {
                let squares = self.squares_for_next(placed).unwrap_or_default();
                let rest = &self.pieces[placed.len()..];
                let twins = rest.iter().skip(1).filter(|&twin| *twin == rest[0]).count();
                let size = |square| power(1 + (squares & !up_to(square)).len(), twins);
                children.extend(
                    (squares & not_after(last, placed))
                        .indices()
                        .map(|square| ([placed, &[square][..]].concat(), size(square))),
                );
                work_of(placed)
            })
        })
    }
}
