//! Runs a built solution for the examiner, on several cores.

use std::ffi::OsString;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::station::Station;
use super::{Assembly, Workshop};
use crate::grade::build::Watch;
use crate::grade::exam::{Program, Transcript, Trial, Way};
use crate::grade::listing::Listing;
use crate::grade::process::Limits;
use crate::grade::{Remark, Run, SourceLine};

/// Fewer trials than this are not worth a second core.
const WORTH_SHARING: usize = 32;

pub(in crate::grade) struct Bench<'a> {
    /// `None` for a command that the user trusts.
    assembly: Option<Assembly<'a>>,
    stations: Vec<Station<'a>>,
    on_run: &'a (dyn Fn() + Sync),
}

impl<'a> Bench<'a> {
    pub fn new(
        assembly: Assembly<'a>,
        limits: Limits,
        cores: usize,
        on_run: &'a (dyn Fn() + Sync),
    ) -> io::Result<Self> {
        let stations = |assembly: &Assembly<'a>| {
            (0..cores)
                .map(|number| Station::new(assembly, number, limits))
                .collect::<io::Result<_>>()
        };
        let mut bench = Self { stations: stations(&assembly)?, assembly: Some(assembly), on_run };
        // Under an emulator, or a limit on address space, a sanitizer builds but cannot start.
        if let Some(assembly) =
            bench.assembly.as_mut().filter(|one| one.watch == Some(Watch::Memory))
            && !bench.stations[0].sanitizer_starts()?
        {
            assembly.build_with_less_watch()?;
            bench.stations.clear();
            bench.stations = stations(assembly)?;
        }
        Ok(bench)
    }

    /// For a command that the user trusts. It gets one run at a time.
    pub fn trusting(
        workshop: &'a Workshop,
        command: &[OsString],
        limits: Limits,
        on_run: &'a (dyn Fn() + Sync),
    ) -> io::Result<Self> {
        let station = Station::trusting(workshop, command, limits)?;
        Ok(Self { assembly: None, stations: vec![station], on_run })
    }
}

impl Program for Bench<'_> {
    fn run(&mut self, trials: &[Trial], way: Way) -> io::Result<Vec<Transcript>> {
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(trials.len()));
        let work = |station: &mut Station| {
            let mut runs = Vec::new();
            loop {
                let number = next.fetch_add(1, Ordering::Relaxed);
                if number >= end.load(Ordering::Relaxed) {
                    return runs;
                }
                (self.on_run)();
                let run = station.run(&trials[number], way);
                if run.as_ref().map_or(true, Run::was_stopped) {
                    end.fetch_min(number + 1, Ordering::Relaxed);
                }
                runs.push((number, run.map(|run| Transcript::of(&run))));
            }
        };
        let (first, others) = self.stations.split_at_mut(1);
        let others = if trials.len() < WORTH_SHARING { &mut [] } else { others };
        let mut runs = std::thread::scope(|scope| {
            let start = |station| std::thread::Builder::new().spawn_scoped(scope, || work(station));
            let threads: Vec<_> = others.iter_mut().flat_map(start).collect();
            let mut runs = work(&mut first[0]);
            for thread in threads {
                runs.extend(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            runs
        });
        runs.sort_by_key(|&(number, _)| number);
        runs.into_iter().take(end.into_inner()).map(|(_, run)| run).collect()
    }

    fn is_hosted(&self) -> bool {
        self.stations[0].is_hosted()
    }

    fn dismiss_hosts(&mut self) {
        self.stations.iter_mut().for_each(Station::dismiss_host);
    }

    fn has_twin(&self) -> bool {
        self.stations[0].has_twin()
    }

    fn blind_spots(&self) -> Vec<Remark> {
        self.assembly.iter().flat_map(Assembly::blind_spots).collect()
    }

    fn listing(&self) -> Option<&Listing> {
        Some(&self.assembly.as_ref()?.recipe.listing)
    }

    fn unset_variable(&self) -> io::Result<Option<SourceLine>> {
        self.assembly.as_ref().map_or(Ok(None), Assembly::unset_variable)
    }
}
