//! One core's runs of a solution: in a host where it has one, or each in a fresh process.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::lane::Lane;
use super::{Assembly, MODEL, SANITIZER_OPTIONS, SOURCES, Workshop, is_plain};
use crate::grade::build::Words;
use crate::grade::exam::{BOARD, Trial, Way};
use crate::grade::process::{self, Denial, Environment, Host, Launch, Limits, Restraint};
use crate::grade::{Ending, Run};

/// A lane gives up on hosts that have left this many runs in a row to fresh processes.
const MOST_DOUBTS: usize = 30;

/// A lane, with all that is needed to run the solution there.
pub(super) struct Station<'a> {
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

impl<'a> Station<'a> {
    pub fn new(assembly: &Assembly<'a>, number: usize, limits: Limits) -> io::Result<Self> {
        let (workshop, recipe) = (assembly.workshop, assembly.recipe);
        let lane = Lane::new(workshop.path(&format!("prova-{number}")), workshop.path(MODEL))?;
        let with_board = |words: &Words| [words, &[BOARD.into()][..]].concat();
        let (start, place, denial) = match &recipe.shell_line {
            Some(line) => {
                let line =
                    if line.contains("{board}") { line } else { &format!("{line} {{board}}") };
                let board = lane.folder.join(SOURCES).join(BOARD);
                // A path that a shell would split is given from the line's own folder.
                let board = if is_plain(&board) { board } else { BOARD.into() };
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

    /// For a command that runs where the user is, with the user's environment.
    pub fn trusting(
        workshop: &'a Workshop,
        command: &[OsString],
        limits: Limits,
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
        let mut station = Self { host: None, doubts: 0, workshop, lane, place: "".into(), setting };
        // Keeping a group together rules out gaining privileges, which `sudo` and snaps say they need.
        let output = station.run(&Trial::default(), Way::Fresh)?.output;
        if ["no new privileges", "snap-confine"].iter().any(|sign| output.contains(sign)) {
            station.setting.restraint = Restraint::None;
        }
        Ok(station)
    }

    pub fn is_hosted(&self) -> bool {
        self.setting.start_host.is_some()
    }

    pub fn dismiss_host(&mut self) {
        (self.host, self.setting.start_host) = (None, None);
    }

    pub fn has_twin(&self) -> bool {
        self.setting.start_twin.is_some()
    }

    pub fn sanitizer_starts(&mut self) -> io::Result<bool> {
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

    pub fn run(&mut self, trial: &Trial, way: Way) -> io::Result<Run> {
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
        self.insist(|station| station.lane.lay(&station.place, trial))?;
        let mut run = run(self)?;
        let shortage = run.as_ref().map_or(Ok(()), |run| self.workshop.rule_out_shortage(run));
        let allowance = self.setting.limits.disk;
        let fits = self.insist(|station| station.lane.tidy(&station.place, trial, allowance))?;
        match &mut run {
            Some(run) if !fits => run.ending = Ending::FilledDisk,
            _ => shortage?,
        }
        Ok(run)
    }

    /// Windows removes no file that is open: in the host, or for a moment in a virus scanner.
    fn insist<T>(&mut self, change: impl Fn(&mut Self) -> io::Result<T>) -> io::Result<T> {
        for milliseconds in [0, 10, 100, 1000] {
            if let Ok(done) = change(self) {
                return Ok(done);
            }
            self.host = None;
            std::thread::sleep(Duration::from_millis(milliseconds));
        }
        change(self)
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
