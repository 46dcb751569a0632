use super::Place;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::{fmt, ops::Range};

/// More faults than this have a common cause, and would only scroll it away.
const MOST_SHOWN: usize = 200;

/// A fault in a string whose file is not known here.
#[derive(Clone, Debug)]
pub(crate) struct Defect {
    pub span: Range<usize>,
    pub problem: String,
    pub remedy: String,
}

impl Defect {
    pub fn new(span: Range<usize>, problem: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { span, problem: problem.into(), remedy: remedy.into() }
    }
}

/// One thing that is wrong with the input, where it is, and what to do about it.
#[derive(Clone, Debug)]
pub struct Fault {
    place: Option<Place>,
    problem: String,
    remedy: String,
}

impl Fault {
    pub(crate) fn new(problem: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { place: None, problem: problem.into(), remedy: remedy.into() }
    }

    /// Gives its problem as the reason for a wider one.
    pub(crate) fn led_by(self, wider: &str) -> Self {
        Self { problem: format!("{wider}: {}", self.problem), ..self }
    }

    /// Gives the fault a place, unless it has one.
    pub(crate) fn at(mut self, place: Place) -> Self {
        self.place.get_or_insert(place);
        self
    }
}

/// The lines of a span, and the number of the first. Rendering all of a huge file would take long.
fn excerpt(text: &str, span: &Range<usize>) -> (Range<usize>, usize) {
    const MOST_BYTES: usize = 20_000;
    let before = &text.as_bytes()[..span.start.min(text.len())];
    let start = before.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
    let after = text.bytes().skip(span.end).position(|byte| byte == b'\n').map_or(text.len(), |at| span.end + at + 1);
    let end = text.floor_char_boundary(after.min(span.start + MOST_BYTES));
    (start..end, 1 + before.iter().filter(|&&byte| byte == b'\n').count())
}

impl std::error::Error for Fault {}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut group = Group::with_title(Level::ERROR.primary_title(printable(&self.problem)));
        if let Some(Place { source, span }) = &self.place {
            let (shown, first_line) = excerpt(&source.text, span);
            let marked = span.start - shown.start..span.end.min(shown.end) - shown.start;
            let snippet = Snippet::source(&source.text[shown]).line_start(first_line).path(printable(&source.name));
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(marked)));
        }
        let report = [group.element(Level::HELP.message(printable(&self.remedy)))];
        out.write_str(&Renderer::plain().term_width(100).render(&report))
    }
}

/// Every fault that was found in some input.
#[derive(Clone, Debug, Default, thiserror::Error)]
pub struct Faults {
    shown: Vec<Fault>,
    /// The rest are only counted, since a huge file may have millions.
    more: usize,
}

impl Faults {
    pub(crate) fn push(&mut self, fault: impl Into<Self>) {
        let Self { shown, more } = fault.into();
        self.shown.extend(shown);
        self.more += more + self.shown.len().saturating_sub(MOST_SHOWN);
        self.shown.truncate(MOST_SHOWN);
    }

    /// Keeps the faults of a failed step, so that the next step can add its own.
    pub(crate) fn keep<T>(&mut self, result: Result<T, impl Into<Self>>) -> Option<T> {
        result.map_err(|faults| self.push(faults)).ok()
    }

    /// The value, if nothing was wrong.
    pub(crate) fn or<T>(self, value: Option<T>) -> Result<T, Self> {
        value.filter(|_| self.shown.is_empty()).ok_or(self)
    }

    pub(crate) fn within(place: &Place, text: &str, defects: Vec<Defect>) -> Self {
        let more = defects.len().saturating_sub(MOST_SHOWN);
        Self { shown: defects.into_iter().take(MOST_SHOWN).map(|one| place.fault_within(text, one)).collect(), more }
    }
}

impl From<Fault> for Faults {
    fn from(fault: Fault) -> Self {
        Self { shown: vec![fault], more: 0 }
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown: Vec<_> = self.shown.iter().map(Fault::to_string).collect();
        out.write_str(&shown.join("\n\n"))?;
        if self.more > 0 {
            write!(out, "\n\nand {} more faults", self.more)?;
        }
        Ok(())
    }
}

/// Spells out the control characters in a user's text, which a terminal would obey, and the
/// noncharacters, which XML and HTML forbid.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        let is_noncharacter = matches!(c, '\u{fdd0}'..='\u{fdef}') || u32::from(c) & 0xfffe == 0xfffe;
        if c.is_control() || is_noncharacter || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// A remedy that suggests the nearest of `known`, and lists them.
pub(crate) fn one_of<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let written: String = written.chars().take(64).collect();
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(&written, name);
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let list = known[..known.len().min(30)].join(", ");
    match nearest.filter(|name| likeness(name) >= 0.4) {
        Some(name) => format!("did you mean `{name}`? The choices are: {list}"),
        None => format!("the choices are: {list}"),
    }
}

/// Looks up a name, in any letter case.
pub(crate) fn choose_from<T: Clone>(what: &str, written: &str, choices: &[(&str, T)]) -> Result<T, Fault> {
    let wanted = written.trim().to_lowercase();
    let found = choices.iter().find(|(name, _)| *name == wanted);
    found.map(|(_, value)| value.clone()).ok_or_else(|| {
        Fault::new(format!("unknown {what} `{written}`"), one_of(&wanted, choices.iter().map(|(name, _)| *name)))
    })
}
