//! A kind of puzzle as a run-time value: its words, its options and its reader.

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, json};

use super::{
    ConstraintPuzzle, Editable, ExpressionPuzzle, FormEditor, Genre, MovePuzzle, Order, Puzzle,
    specs,
};
use crate::budget::Budget;
use crate::protocol::{
    Error, Export, LevelOption, OptionSpec, Options, Request, Result, Source, Verb,
};
use crate::text::heading::{is_description, labelled};
use crate::text::{Text, collection};
use crate::wording::listed;

/// What sort of answer a kind's puzzles have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Family {
    /// Values that satisfy rules. An answer can be proved unique.
    Constraint,
    /// Moves that reach a goal. An answer can be proved cheapest.
    Moves,
    /// An expression that comes to a target.
    Expression,
}

/// A kind in words.
pub(crate) struct About<S = &'static str> {
    pub name: S,
    pub rules: S,
    pub puzzle_format: S,
    pub answer_format: S,
    pub example: S,
    /// The options that the example needs.
    pub example_options: &'static [(&'static str, u64)],
}

/// What a move kind calls a solution and its parts.
#[derive(Clone, Copy)]
pub(crate) struct Nouns {
    pub plan: &'static str,
    pub step: &'static str,
    /// What stands between two moves of an answer.
    pub joint: &'static str,
}

pub(crate) type Reader = Box<dyn Fn(Text<'_>, &Options, &Budget) -> Result<Puzzle> + Send + Sync>;

/// Gives at least one puzzle. The flag says whether the user asks for one of several.
type Splitter = Box<dyn for<'a> Fn(Text<'a>, bool) -> Result<Vec<Text<'a>>> + Send + Sync>;

type Editor = Box<dyn Fn(Text<'_>, &Options, &Budget) -> Result<Box<dyn Editable>> + Send + Sync>;

type Drafter = Box<dyn Fn(&mut Order<'_>) -> Result<Option<String>> + Send + Sync>;

/// A kind of puzzle, such as `yin-yang`.
pub struct Kind {
    about: About<String>,
    /// Its rule file, if it has one.
    source: Option<String>,
    needs_puzzle: bool,
    family: Family,
    /// A user's own kind has none.
    genre: Option<Genre>,
    other_names: Vec<String>,
    /// What puzz.link's addresses call it.
    link_names: Vec<String>,
    options: Vec<OptionSpec>,
    /// Options of its own that only some verbs take.
    verb_options: Vec<(OptionSpec, &'static [Verb])>,
    exports: &'static [Export],
    reader: Reader,
    splitter: Option<Splitter>,
    settings: Vec<String>,
    /// Or why it has none.
    drafter: Result<Drafter, &'static str>,
    /// Option `size` of `generate`, in words that are true of this kind.
    size_option: Option<OptionSpec>,
    /// Whether its new puzzles have clues on a board, which a setter can have a say in.
    is_set_on_board: bool,
    /// The names of the techniques that are its own.
    patterns: Vec<String>,
    editor: Option<Editor>,
    form_editor: Option<FormEditor>,
}

impl Kind {
    /// The name of every kind whose rule file comes with the request.
    pub(crate) const RULES: &str = "rules";

    /// A constraint kind, whose options are the fields of `O`.
    pub(crate) fn constraint<O, P>(about: About, read: fn(Text<'_>, O) -> Result<P>) -> Self
    where
        O: JsonSchema + DeserializeOwned + 'static,
        P: ConstraintPuzzle + 'static,
    {
        Self::new(about, Family::Constraint, read, |it| Puzzle::Constraint(Box::new(it)))
    }

    /// A move kind, whose options are the fields of `O`.
    pub(crate) fn moves<O, P>(about: About, read: fn(Text<'_>, O) -> Result<P>) -> Self
    where
        O: JsonSchema + DeserializeOwned + 'static,
        P: MovePuzzle + 'static,
    {
        Self::new(about, Family::Moves, read, |it| Puzzle::Moves(Box::new(it)))
    }

    /// A kind of the third family, whose options are the fields of `O`.
    pub(crate) fn expression<O, P>(about: About, read: fn(Text<'_>, O) -> Result<P>) -> Self
    where
        O: JsonSchema + DeserializeOwned + 'static,
        P: ExpressionPuzzle + 'static,
    {
        Self::new(about, Family::Expression, read, |it| Puzzle::Expression(Box::new(it)))
    }

    fn new<O: JsonSchema + DeserializeOwned + 'static, P: 'static>(
        about: About,
        family: Family,
        read: fn(Text<'_>, O) -> Result<P>,
        wrap: fn(P) -> Puzzle,
    ) -> Self {
        let reader: Reader = Box::new(move |text, options, _| read(text, options.get()?).map(wrap));
        let about = About {
            name: about.name.into(),
            rules: about.rules.into(),
            puzzle_format: about.puzzle_format.into(),
            answer_format: about.answer_format.into(),
            example: about.example.into(),
            example_options: about.example_options,
        };
        Self::assemble(about, family, OptionSpec::of::<O>(), reader)
    }

    /// A kind that a rule file states.
    pub(crate) fn written(
        about: About<String>,
        family: Family,
        options: Vec<OptionSpec>,
        reader: Reader,
        source: &str,
        needs_puzzle: bool,
    ) -> Self {
        Self {
            source: Some(source.into()),
            needs_puzzle,
            ..Self::assemble(about, family, options, reader)
        }
    }

    fn assemble(
        about: About<String>,
        family: Family,
        options: Vec<OptionSpec>,
        reader: Reader,
    ) -> Self {
        let exports: &[Export] = if family == Family::Constraint { &[Export::Dimacs] } else { &[] };
        Self {
            about,
            source: None,
            needs_puzzle: true,
            family,
            genre: None,
            other_names: vec![],
            link_names: vec![],
            options,
            verb_options: vec![],
            exports,
            reader,
            splitter: None,
            settings: vec![],
            drafter: Err(""),
            size_option: None,
            is_set_on_board: false,
            patterns: vec![],
            editor: None,
            form_editor: None,
        }
    }

    pub(crate) fn of_genre(self, genre: Genre) -> Self {
        Self { genre: Some(genre), ..self }
    }

    pub(crate) fn genre(&self) -> Option<Genre> {
        self.genre
    }

    pub(crate) fn also_called(self, other_names: Vec<String>) -> Self {
        Self { other_names, ..self }
    }

    pub(crate) fn other_names(&self) -> &[String] {
        &self.other_names
    }

    pub(crate) fn linked_as(self, link_names: Vec<String>) -> Self {
        Self { link_names, ..self }
    }

    pub(crate) fn link_names(&self) -> &[String] {
        &self.link_names
    }

    /// Keeps one of its options for just some verbs.
    pub(crate) fn with_option_for(mut self, name: &str, verbs: &'static [Verb]) -> Self {
        let moved = self.options.extract_if(.., |option| option.name == name);
        self.verb_options.extend(moved.map(|option| (option, verbs)));
        self
    }

    /// Sets what finds the puzzles in a text of many.
    pub(crate) fn split_by(
        self,
        split: impl for<'a> Fn(Text<'a>, bool) -> Result<Vec<Text<'a>>> + Send + Sync + 'static,
    ) -> Self {
        Self { splitter: Some(Box::new(split)), ..self }
    }

    /// Names what a puzzle's text may set, so that no table's column of that name is passed over.
    pub(crate) fn with_settings(self, settings: Vec<String>) -> Self {
        Self { settings, ..self }
    }

    /// The puzzles of a text: at least one.
    pub(crate) fn split<'a>(&self, text: Text<'a>, is_picked: bool) -> Result<Vec<Text<'a>>> {
        let Some(splitter) = &self.splitter else { return Ok(vec![text]) };
        collection::check_columns(text, &self.settings)?;
        let marked = collection::under_headers(text)
            .or_else(|| collection::in_table(text))
            .or_else(|| collection::under_numbers(text));
        match marked {
            Some(puzzles) => Ok(puzzles),
            None => splitter(text, is_picked),
        }
    }

    /// The puzzles of a text, as a request with these options cuts it.
    pub(crate) fn puzzles<'a>(&self, text: Text<'a>, options: &Options) -> Result<Vec<Text<'a>>> {
        self.split(text, options.get::<LevelOption>()?.level.is_some())
    }

    /// The one puzzle of a text, or the one that option `level` picks.
    pub(crate) fn pick<'a>(&self, text: Text<'a>, options: &Options) -> Result<Text<'a>> {
        let LevelOption { level } = options.get()?;
        collection::pick(&self.puzzles(text, options)?, level)
    }

    /// Fails if a line of a puzzle tries to set one of the kind's options.
    fn check_no_option_is_set(&self, text: Text<'_>) -> Result<()> {
        // A rule file's puzzle may set its `given`s, and a title may have a level or a seed.
        if self.source.is_some() {
            return Ok(());
        }
        for line in text.content_lines().filter(|line| !is_description(line)) {
            let Some((name, _)) = labelled(line) else { continue };
            let name = name.to_lowercase().replace([' ', '-'], "_");
            if self.options.iter().any(|option| option.name == name) {
                let message = format!("`{name}` is an option, which a puzzle's text cannot set");
                return Err(text
                    .error(line, message)
                    .hint("give the option, and remove this line")
                    .into());
            }
        }
        Ok(())
    }

    /// Sets what drafts new puzzles' texts, which may not be what was asked for. It may give none, to be
    /// asked again.
    pub(crate) fn drafted_by(
        self,
        draft: impl Fn(&mut Order<'_>) -> Result<Option<String>> + Send + Sync + 'static,
    ) -> Self {
        Self { drafter: Ok(Box::new(draft)), ..self }
    }

    /// Says what the size of a new puzzle is, in a line that has an example.
    pub(crate) fn sized_as(self, help: impl Into<String>) -> Self {
        let size = specs::GENERATE.iter().find(|spec| spec.name == "size");
        let size_option = size.map(|spec| OptionSpec { help: help.into(), ..spec.clone() });
        Self { size_option, ..self }
    }

    pub(crate) fn set_on_board(self, is_set_on_board: bool) -> Self {
        Self { is_set_on_board, ..self }
    }

    pub(crate) fn with_patterns(self, patterns: Vec<String>) -> Self {
        Self { patterns, ..self }
    }

    pub(crate) fn patterns(&self) -> &[String] {
        &self.patterns
    }

    pub(crate) fn never_drafted(self, why: &'static str) -> Self {
        Self { drafter: Err(why), ..self }
    }

    pub(crate) fn draft(&self, order: &mut Order<'_>) -> Result<Option<String>> {
        let Ok(draft) = &self.drafter else { return Ok(None) };
        draft(order)
    }

    /// Sets what reads a puzzle that is being set on its board, and may not be whole yet.
    pub(crate) fn edited_by<E: Editable + 'static>(
        self,
        read: impl Fn(Text<'_>, &Options, &Budget) -> Result<E> + Send + Sync + 'static,
    ) -> Self {
        let editor: Editor =
            Box::new(move |text, options, budget| Ok(Box::new(read(text, options, budget)?)));
        Self { editor: Some(editor), ..self }
    }

    pub(crate) fn edited_in_form(self, editor: FormEditor) -> Self {
        Self { form_editor: Some(editor), ..self }
    }

    pub(crate) fn form_editor(&self) -> Option<FormEditor> {
        self.form_editor
    }

    pub(crate) fn editable(
        &self,
        text: Text<'_>,
        options: &Options,
        budget: &Budget,
    ) -> Result<Box<dyn Editable>> {
        let read = self.editor.as_ref().ok_or_else(|| Error::internal("this kind has no board"))?;
        read(text, options, budget)
    }

    /// Sets the formats that it is exported to, the usual one first.
    pub(crate) fn exported_to(self, exports: &'static [Export]) -> Self {
        Self { exports, ..self }
    }

    pub(crate) fn exports(&self) -> &[Export] {
        self.exports
    }

    /// Its rule file, if it is written as one.
    pub fn source(&self) -> Option<&str> {
        self.source.as_deref()
    }

    /// False if its options say all that there is to say.
    pub fn needs_puzzle(&self) -> bool {
        self.needs_puzzle
    }

    /// A request for it that has no puzzle yet, and no options.
    pub fn request(&self, verb: Verb) -> Request {
        let mut request = Request::new(verb, self.name());
        if self.name() == Self::RULES {
            request.rules = self.source.clone();
        }
        request
    }

    /// The name that requests use.
    pub fn name(&self) -> &str {
        &self.about.name
    }

    /// What sort of answer its puzzles have.
    pub fn family(&self) -> Family {
        self.family
    }

    /// The rules, in a sentence or two.
    pub fn rules(&self) -> &str {
        &self.about.rules
    }

    /// How a puzzle is written.
    pub fn puzzle_format(&self) -> &str {
        &self.about.puzzle_format
    }

    /// How an answer is written.
    pub fn answer_format(&self) -> &str {
        &self.about.answer_format
    }

    /// A request that solves a small puzzle of this kind.
    pub fn example(&self) -> Request {
        let mut request = self.request(Verb::Solve).puzzle(&self.about.example);
        for &(name, value) in self.about.example_options {
            request = request.option(name, value);
        }
        request
    }

    /// The verbs that it offers.
    pub fn verbs(&self) -> Vec<Verb> {
        let is_offered = |verb: &Verb| match verb {
            Verb::Export => !self.exports.is_empty(),
            Verb::Audit => self.family == Family::Constraint,
            Verb::Generate => self.drafter.is_ok(),
            _ => true,
        };
        Verb::ALL.iter().copied().filter(is_offered).collect()
    }

    /// Refuses a verb that it does not offer.
    pub(crate) fn offers(&self, verb: Verb) -> Result<(), Error> {
        let verbs = self.verbs();
        if verbs.contains(&verb) {
            return Ok(());
        }
        let why = match (verb, &self.drafter) {
            (Verb::Generate, Err(why)) => format!(": {why}"),
            _ => String::new(),
        };
        let message = format!("`{}` has no verb `{verb}`{why}", self.name());
        let hint = format!("its verbs are {}", listed(&verbs, "and"));
        Err(Error::new(Source::Request, message).hint(hint))
    }

    /// The options of its own, which every verb takes.
    pub fn own_options(&self) -> &[OptionSpec] {
        &self.options
    }

    /// Every option that `verb` takes on this kind: its own, the verb's, and the limits.
    pub fn options(&self, verb: Verb) -> impl Iterator<Item = &OptionSpec> + Clone {
        let of_verb = self.options_of_verb(verb);
        let is_hidden = |own: &OptionSpec| of_verb.clone().any(|spec| spec.name == own.name);
        let mut options: Vec<&OptionSpec> =
            self.options.iter().filter(|own| !is_hidden(own)).collect();
        options.extend(of_verb);
        for (option, verbs) in &self.verb_options {
            if verbs.contains(&verb) {
                options.push(option);
            }
        }
        if verb == Verb::Solve && self.family == Family::Moves {
            options.extend(&*specs::HASTE);
            if self.source.is_some() {
                options.extend(&*specs::TRIAL);
            }
        }
        if verb == Verb::Generate && self.family == Family::Constraint {
            options.extend(&*specs::TECHNIQUE);
            if self.is_set_on_board {
                options.extend(&*specs::BOARD);
            }
        }
        let has_own_level = self.options.iter().any(|own| own.name == "level");
        if self.splitter.is_some() && verb != Verb::Generate && !has_own_level {
            options.extend(&*specs::LEVEL);
        }
        if self.source.is_some() {
            options.extend(&*specs::LEMMAS);
        }
        options.extend(&*specs::LIMITS);
        options.into_iter()
    }

    /// The options that come with a verb, and mean something for this kind.
    fn options_of_verb(&self, verb: Verb) -> impl Iterator<Item = &OptionSpec> + Clone {
        let all: &[OptionSpec] = match verb {
            Verb::Solve => &specs::SOLVE,
            Verb::Generate => &specs::GENERATE,
            Verb::Play => &specs::PLAY,
            Verb::Check if self.family == Family::Moves => &specs::CHECK,
            Verb::Explain => &specs::EXPLAIN,
            Verb::Draw => &specs::DRAW,
            Verb::Export => &specs::EXPORT,
            _ => &[],
        };
        all.iter().filter(|spec| self.has_use_for(&spec.name)).map(|spec| match &self.size_option {
            Some(own) if own.name == spec.name => own,
            _ => spec,
        })
    }

    /// Whether one of a verb's options means anything for this kind.
    fn has_use_for(&self, option: &str) -> bool {
        match option {
            "edit" => self.editor.is_some() || self.form_editor.is_some(),
            "axes" | "stage" => self.family == Family::Constraint,
            "step" | "strip" | "part" => self.family == Family::Moves,
            _ => true,
        }
    }

    pub(crate) fn read(
        &self,
        text: Text<'_>,
        options: &Options,
        budget: &Budget,
    ) -> Result<Puzzle> {
        self.check_no_option_is_set(text)?;
        let puzzle = (self.reader)(text, options, budget);
        budget.check_read_whole()?;
        puzzle
    }
}

/// Its words, its verbs, the options of each, and its example.
impl Serialize for Kind {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let options_of =
            |verb: &Verb| (verb.to_string(), json!(self.options(*verb).collect::<Vec<_>>()));
        let example = self.example();
        let verbs = self.verbs();
        let described = json!({
            "name": self.name(),
            "family": self.family,
            "genre": self.genre,
            "other_names": self.other_names,
            "link_names": self.link_names,
            "rules": self.rules(),
            "puzzle_format": self.puzzle_format(),
            "answer_format": self.answer_format(),
            "needs_puzzle": self.needs_puzzle,
            "source": self.source,
            "verbs": verbs.iter().map(|verb| verb.name()).collect::<Vec<_>>(),
            "own_options": self.options,
            "options": verbs.iter().map(options_of).collect::<Map<_, _>>(),
            "example": { "puzzle": example.puzzle, "options": example.options },
        });
        described.serialize(out)
    }
}

impl std::fmt::Debug for Kind {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Kind").field(&self.name()).finish()
    }
}
