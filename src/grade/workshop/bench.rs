//! Runs a built solution for the examiner: on several cores, and in a host where it has one.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::lane::Lane;
use super::{Assembly, MODEL, SANITIZER_OPTIONS, SOURCES, Workshop};
use crate::grade::build::Words;
use crate::grade::exam::{BOARD, Program, Transcript, Trial, Way};
use crate::grade::listing::Listing;
use crate::grade::process::{self, Denial, Environment, Host, Launch, Limits, Restraint};
use crate::grade::{Ending, Run, SourceLine};

/// A lane gives up on hosts that have left this many runs in a row to fresh processes.
const MOST_DOUBTS: usize = 30;
/// Fewer trials than this are not worth a second core.
const WORTH_SHARING: usize = 32;

pub(in crate::grade) struct Bench<'a> {
    /// `None` for a command that the user trusts.
    assembly: Option<Assembly<'a>>,
    stations: Vec<Station<'a>>,
    on_run: &'a (dyn Fn() + Sync),
}

/// A lane, with all that is needed to run the solution there.
struct Station<'a> {
    /// It comes first, so that it is ended first. It serves one build.
    host: Option<(Build, Host)>,
    doubts: usize,
    workshop: &'a Workshop,
    lane: Lane,
    /// Where in the lane the boards are laid.
    place: PathBuf,
    setting: Setting,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Build {
    Judged,
    Twin,
}

struct Setting {
    start: Words,
    start_host: Option<Words>,
    start_twin: Option<Words>,
    folder: Option<PathBuf>,
    environment: Environment,
    restraint: Restraint,
    limits: Limits,
    stop: process::Stop,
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
        if let Some(assembly) = bench.assembly.as_mut().filter(|assembly| assembly.is_sanitized)
            && !bench.stations[0].sanitizer_starts()?
        {
            assembly.drop_sanitizers()?;
            bench.stations.clear();
            bench.stations = stations(assembly)?;
        }
        Ok(bench)
    }

    /// For a command that runs where the user is, one run at a time, with the user's environment.
    pub fn trusting(
        workshop: &'a Workshop,
        command: &[OsString],
        limits: Limits,
        on_run: &'a (dyn Fn() + Sync),
    ) -> io::Result<Self> {
        let lane = Lane::new(workshop.path("prova"), workshop.path(MODEL))?;
        let setting = Setting {
            start: [command, &[lane.folder.join(BOARD).into()]].concat(),
            start_host: None,
            start_twin: None,
            folder: None,
            environment: std::env::vars_os().collect(),
            restraint: Restraint::Group,
            limits,
            stop: workshop.stop.clone(),
        };
        let mut station =
            Station { host: None, doubts: 0, workshop, lane, place: "".into(), setting };
        // Keeping a group together rules out gaining privileges, which `sudo` and snaps say they need.
        let output = station.run(&Trial::default(), Way::Fresh)?.output;
        if ["no new privileges", "snap-confine"].iter().any(|sign| output.contains(sign)) {
            station.setting.restraint = Restraint::None;
        }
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
        self.stations[0].setting.start_host.is_some()
    }

    fn dismiss_hosts(&mut self) {
        for station in &mut self.stations {
            (station.host, station.setting.start_host) = (None, None);
        }
    }

    fn has_twin(&self) -> bool {
        self.stations[0].setting.start_twin.is_some()
    }

    fn lacks_sanitizer(&self) -> bool {
        self.has_twin() && self.assembly.as_ref().is_some_and(|assembly| !assembly.is_sanitized)
    }

    fn listing(&self) -> Option<&Listing> {
        Some(&self.assembly.as_ref()?.recipe.listing)
    }

    fn unset_variable(&self) -> io::Result<Option<SourceLine>> {
        self.assembly.as_ref().map_or(Ok(None), Assembly::unset_variable)
    }
}

impl<'a> Station<'a> {
    fn new(assembly: &Assembly<'a>, number: usize, limits: Limits) -> io::Result<Self> {
        let (workshop, recipe) = (assembly.workshop, assembly.recipe);
        let lane = Lane::new(workshop.path(&format!("prova-{number}")), workshop.path(MODEL))?;
        let with_board = |words: &Words| [words, &[BOARD.into()][..]].concat();
        let (start, place, denial) = match &recipe.shell_line {
            Some(line) => {
                let line =
                    if line.contains("{board}") { line } else { &format!("{line} {{board}}") };
                let board = lane.folder.join(SOURCES).join(BOARD);
                let line = line.replace("{board}", &board.to_string_lossy());
                (process::shell(line), Path::new(SOURCES), Denial::Pretend)
            }
            None => (with_board(&recipe.start), Path::new(""), Denial::Refuse),
        };
        let setting = Setting {
            start,
            start_host: recipe.host.as_ref().map(with_board),
            start_twin: recipe.checks.as_ref().map(|checks| with_board(&checks.start_twin)),
            folder: Some(lane.folder.join(place)),
            environment: workshop.environment(&lane.folder),
            restraint: workshop.restraint(&[&lane.folder], denial)?,
            limits,
            stop: workshop.stop.clone(),
        };
        Ok(Self { host: None, doubts: 0, workshop, lane, place: place.into(), setting })
    }

    fn sanitizer_starts(&mut self) -> io::Result<bool> {
        let signs = [
            "ReserveShadowMemory",
            "Shadow memory range",
            "ASan runtime",
            "CHECK failed",
            "libasan.so",
            "libubsan.so",
        ];
        let is_its_complaint =
            |line: &str| !line.contains('#') && signs.iter().any(|sign| line.contains(sign));
        Ok(!self.run(&Trial::default(), Way::Quick)?.output.lines().any(is_its_complaint))
    }

    fn run(&mut self, trial: &Trial, way: Way) -> io::Result<Run> {
        let build = if way == Way::Twin { Build::Twin } else { Build::Judged };
        if way != Way::Fresh && self.setting.start_host.is_some() && self.doubts < MOST_DOUBTS {
            if let Some(run) = self.attempt(trial, |station| station.run_hosted(trial, build))? {
                self.doubts = 0;
                return Ok(run);
            }
            self.doubts += 1;
        }
        let fresh = |station: &mut Self| {
            let environment = station.setting.environment(build, false);
            let words = station.setting.twin_or(build, &station.setting.start);
            station.setting.launch(words, &environment, &station.lane).run(&trial.typed).map(Some)
        };
        self.attempt(trial, fresh)?.ok_or(io::ErrorKind::Other.into())
    }

    /// Lays the trial's files, and clears up after the run.
    fn attempt(
        &mut self,
        trial: &Trial,
        run: impl FnOnce(&mut Self) -> io::Result<Option<Run>>,
    ) -> io::Result<Option<Run>> {
        self.lane.lay(&self.place, trial)?;
        let mut run = run(self)?;
        let shortage = run.as_ref().map_or(Ok(()), |run| self.workshop.rule_out_shortage(run));
        let fits = self.lane.tidy(&self.place, trial, self.setting.limits.disk)?;
        match &mut run {
            Some(run) if !fits => run.ending = Ending::FilledDisk,
            _ => shortage?,
        }
        Ok(run)
    }

    fn run_hosted(&mut self, trial: &Trial, build: Build) -> io::Result<Option<Run>> {
        let setting = &self.setting;
        let Some(start) = &setting.start_host else { return Ok(None) };
        let environment = setting.environment(build, true);
        let launch = setting.launch(setting.twin_or(build, start), &environment, &self.lane);
        let mut host = match self.host.take() {
            Some((serves, host)) if serves == build => host,
            _ => Host::start(&launch)?,
        };
        let run = host.run(&launch, &trial.typed)?;
        if run.as_ref().is_some_and(|run| !run.was_stopped()) {
            self.host = Some((build, host));
        }
        Ok(run)
    }
}

impl Setting {
    fn twin_or<'a>(&'a self, build: Build, judged: &'a Words) -> &'a Words {
        self.start_twin.as_ref().filter(|_| build == Build::Twin).unwrap_or(judged)
    }

    fn environment(&self, build: Build, is_hosted: bool) -> Environment {
        let mut environment = self.environment.clone();
        let mut set = |name: &str, value: &str| {
            environment.retain(|(known, _)| known != name);
            environment.push((name.into(), value.into()));
        };
        if is_hosted {
            set("SCACCO_HOST", "1");
            // Finding source lines is slow, and needed only for the run that is shown.
            set("ASAN_OPTIONS", &format!("{SANITIZER_OPTIONS}:symbolize=0"));
            // Symbols are then looked up once, not in every fork.
            set("LD_BIND_NOW", "1");
        }
        if build == Build::Twin {
            // glibc then fills new memory with junk.
            set("MALLOC_PERTURB_", "1");
        }
        environment
    }

    fn launch<'a>(
        &'a self,
        words: &'a Words,
        environment: &'a Environment,
        lane: &'a Lane,
    ) -> Launch<'a> {
        Launch {
            words,
            folder: self.folder.clone(),
            environment,
            restraint: &self.restraint,
            limits: self.limits,
            stop: &self.stop,
            scratch: Some((&lane.folder, lane.size())),
        }
    }
}
