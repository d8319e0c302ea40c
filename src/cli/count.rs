//! `scacco count`: how many placements?

use std::path::PathBuf;

use crate::italian::grouped;
use anyhow::{Result, anyhow, bail};
use clap::{Args, ValueEnum};
use scacco::board::Shape;
use scacco::count::{self, Cost, Material, Question, QuestionError, Rule};
use scacco::parse::Letters;
use scacco::report::CountReport;

use super::console::Console;
use super::input::LettersName;
use super::progress::{Progress, Unit};
use super::usage::ensure_no_clash;
use super::values::whole;
use super::{exit::Exit, save};

const EXAMPLES: &str = "\
I pezzi uguali non si distinguono, e i pedoni non stanno mai nella prima o nell'ultima traversa.

Esempi:
  scacco count KNkn --by K        re e cavallo per parte, secondo la casella del re bianco
  scacco count KQvK --rule check  re e regina contro re: è lo stesso che KQk
  scacco count 8Q --list 1        una soluzione del problema delle otto regine";

#[derive(Args)]
#[command(next_help_heading = "Opzioni", after_help = EXAMPLES)]
pub struct CountArgs {
    /// Le lettere dei pezzi, maiuscole per il Bianco, ognuna con un eventuale numero davanti
    #[arg(help_heading = "Argomenti", value_name = "MATERIALE")]
    material: String,

    /// Le minacce vietate: enemies (tra avversari; predefinito con due colori), check (ai re), all (tutte; predefinito con un colore solo)
    #[arg(long, value_name = "REGOLA", hide_possible_values = true)]
    rule: Option<RuleName>,

    /// Colonne e traverse, fino a 64 caselle (predefinito: 8x8)
    #[arg(long, value_name = "CxT", value_parser = count::parse_shape)]
    board: Option<Shape>,

    /// Per ogni casella, conta le disposizioni in cui è occupata da questo pezzo
    #[arg(long, value_name = "PEZZO", value_parser = one_letter)]
    by: Option<char>,

    /// Con --by, salva la tabella come mappa di calore SVG
    #[arg(long, value_name = "FILE", requires = "by")]
    svg: Option<PathBuf>,

    /// Scrive solo le prime N disposizioni, separate da righe vuote
    #[arg(long, value_name = "N", value_parser = whole, conflicts_with_all = ["by", "svg"])]
    list: Option<u64>,

    /// Le lettere dei pezzi: en (K Q R B N P; predefinito), it (R D T A C P)
    #[arg(long, value_name = "LINGUA", hide_possible_values = true)]
    letters: Option<LettersName>,

    /// Esegue anche un calcolo rifiutato perché troppo lungo
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum RuleName {
    Enemies,
    Check,
    All,
}

fn one_letter(text: &str) -> Result<char, &'static str> {
    text.parse().map_err(|_| "serve la lettera di un solo pezzo")
}

#[inline(never)]
pub fn run(args: &CountArgs, console: &Console) -> Result<Exit> {
    let letters = args.letters.unwrap_or_default().into();
    let (other, option) = match letters {
        Letters::English => (Letters::Italian, "it"),
        Letters::Italian => (Letters::English, "en"),
    };
    let question = question(args, letters).map_err(|error| match question(args, other) {
        Ok(_) => anyhow!("{error}; prova con --letters {option}"),
        Err(_) => error.into(),
    })?;
    match args.list {
        Some(wanted) => list(args, &question, wanted, letters, console)?,
        None => count(args, &question, console)?,
    }
    Ok(Exit::Answered)
}

fn question(args: &CountArgs, letters: Letters) -> Result<Question, QuestionError> {
    let material = Material::parse(&args.material, letters)?;
    let rule = match args.rule {
        None => Rule::default_for(&material),
        Some(RuleName::Enemies) => Rule::Enemies,
        Some(RuleName::Check) => Rule::Check,
        Some(RuleName::All) => Rule::All,
    };
    let question = Question::new(material, rule, args.board.unwrap_or(Shape::CHESS))?;
    match args.by {
        Some(letter) => question.by(Material::piece(letter, letters)?),
        None => Ok(question),
    }
}

fn count(args: &CountArgs, question: &Question, console: &Console) -> Result<()> {
    let picture_to_stdout = args.svg.as_deref().is_some_and(save::is_standard_stream);
    ensure_no_clash(&[(picture_to_stdout && console.json, "--svg -", "--json")])?;
    args.svg.iter().try_for_each(|path| save::SVG.ensure_replaceable(path))?;
    let plan = question.plan();
    if !args.force {
        ensure_reasonable(plan.cost())?;
    }
    const STEPS: u64 = 1 << 30;
    let progress = Progress::new(Unit::Share, Some(STEPS)).with_time_left();
    let answer = plan.run(&|share| progress.advance((share * STEPS as f64) as u64));
    drop(progress);

    let report = CountReport { question, answer: &answer };
    if !picture_to_stdout {
        console.print(if console.json {
            report.to_json()
        } else {
            report.to_text(console.colored())
        })?;
    }
    args.svg.iter().try_for_each(|path| save::SVG.save(path, &report.to_svg(), console))
}

fn list(
    args: &CountArgs,
    question: &Question,
    wanted: u64,
    letters: Letters,
    console: &Console,
) -> Result<()> {
    let (wanted, mut listing) = (question.available(wanted), question.list());
    if !args.force {
        ensure_reasonable(question.listing_cost(wanted))?;
        listing = listing.within(Cost::LIMIT);
    }
    let progress = Progress::new(Unit::Items("disposizioni"), Some(wanted)).with_time_left();
    let (mut text, mut held) = (String::new(), 0);
    for (number, diagram) in (0..wanted).zip(&mut listing) {
        let rows = diagram.to_string();
        if console.json {
            text +=
                &format!("{}\n", serde_json::json!({"board": rows.lines().collect::<Vec<_>>()}));
        } else {
            text.extend(
                (number > 0)
                    .then_some('\n')
                    .into_iter()
                    .chain(rows.bytes().map(|byte| letters.spell(byte))),
            );
        }
        // Where placements are scarce, the first ones should not wait for a full buffer.
        held += 1;
        if held >= (number / 64).min(1024) {
            if !progress.suspend(|| console.print_part(std::mem::take(&mut text)))? {
                return Ok(());
            }
            progress.advance(std::mem::take(&mut held));
        }
    }
    drop(progress);
    console.print(text)?;
    if listing.gave_up() {
        bail!(
            "l'elenco è incompleto: la ricerca ha superato il limite di lavoro; per continuarla serve --force"
        );
    }
    Ok(())
}

fn ensure_reasonable(cost: Cost) -> Result<()> {
    if cost.is_reasonable() {
        return Ok(());
    }
    let (needs, limit) = match cost.work > Cost::LIMIT.work {
        true => (roughly(cost), roughly(Cost::LIMIT)),
        false => [cost, Cost::LIMIT]
            .map(|cost| format!("{:.0} GiB di memoria", (cost.memory / f64::from(1 << 30)).ceil()))
            .into(),
    };
    bail!(
        "il calcolo richiede, secondo la stima, {needs}, oltre il limite di {limit}; per eseguirlo lo stesso serve --force"
    )
}

fn roughly(cost: Cost) -> String {
    match cost.time().as_secs().div_ceil(60) {
        minutes @ ..120 => format!("{minutes} minuti"),
        minutes @ ..2880 => format!("{} ore", minutes / 60),
        minutes @ ..1_051_200 => format!("{} giorni", minutes / 1440),
        minutes @ ..525_600_000_000 => format!("{} anni", grouped(minutes / 525_600)),
        _ => "più di un milione di anni".to_owned(),
    }
}
