//! What the Python package calls. Values cross as JSON text, and Python gives them their types.

use std::cell::RefCell;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::PyString;
use quandary::dataset::{self, EarlierItems, Maker, Recipe, Sieve, Task};
use quandary::{Error, Kind, Metered, Monitor, Request, Runner, Source};
use serde::Serialize;
use serde::de::DeserializeOwned;

pyo3::create_exception!(_native, Refusal, PyException, "Its argument is an error, as JSON.");

#[global_allocator]
static ALLOCATOR: Metered<mimalloc::MiMalloc> = Metered(mimalloc::MiMalloc);

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

thread_local! {
    /// It remembers the last rule file, so that a run of requests compiles that once.
    static RUNNER: RefCell<Runner> = RefCell::default();
}

/// What Python raised while the work went on.
type Raised = Arc<Mutex<Option<PyErr>>>;

fn parse<T: DeserializeOwned>(json: &str) -> Result<T, Error> {
    serde_json::from_str(json).map_err(|why| Error::new(Source::Request, why.to_string()))
}

fn text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

/// Works without the interpreter's lock, taking it now and then to see whether Ctrl-C was pressed.
fn released<T: Serialize>(
    py: Python<'_>,
    work: impl FnOnce(&Monitor, &Raised) -> Result<T, Error> + Send,
) -> PyResult<String> {
    let raised = Raised::default();
    let last_look = Mutex::new(Instant::now());
    let noted = raised.clone();
    let monitor = Monitor::asking(move || {
        let due = last_look.try_lock().ok().filter(|last| last.elapsed() > BETWEEN_LOOKS);
        let Some(mut last) = due else { return false };
        *last = Instant::now();
        Python::attach(|py| py.check_signals()).map_err(|why| note(&noted, why)).is_err()
    });
    let outcome = py.detach(|| work(&monitor, &raised).map(|it| text(&it)));
    match raised.lock().ok().and_then(|mut it| it.take()) {
        Some(exception) => Err(exception),
        None => outcome.map_err(|error| Refusal::new_err(text(&error))),
    }
}

/// Keeps an exception to be raised again, and gives an error that ends the work.
fn note(raised: &Raised, exception: PyErr) -> Error {
    if let Ok(mut raised) = raised.lock() {
        *raised = Some(exception);
    }
    Error::new(Source::Request, "Python raised an exception")
}

fn with_runner<T>(monitor: &Monitor, work: impl FnOnce(&mut Runner) -> T) -> T {
    let mut runner = RUNNER.take().monitor(monitor.clone());
    let outcome = work(&mut runner);
    RUNNER.set(runner);
    outcome
}

#[pymodule]
mod _native {
    use super::*;

    #[pymodule_export]
    use super::Refusal;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn run(py: Python<'_>, request: &str) -> PyResult<String> {
        released(py, |monitor, _| {
            let request = Request::try_from(parse::<serde_json::Value>(request)?)?;
            Ok(with_runner(monitor, |runner| runner.run(&request)))
        })
    }

    #[pyfunction]
    fn kinds() -> String {
        text(&quandary::kinds())
    }

    #[pyfunction]
    fn compile(py: Python<'_>, rules: &str) -> PyResult<String> {
        released(py, |_, _| Kind::from_rules(rules))
    }

    #[pyfunction]
    fn score(
        py: Python<'_>,
        task: &str,
        answer: &Bound<'_, PyString>,
        partial: bool,
    ) -> PyResult<String> {
        let score = if partial { dataset::score_partly } else { dataset::score };
        let answer = answer.to_string_lossy();
        released(py, |monitor, _| {
            let task: Task = parse(task)?;
            with_runner(monitor, |runner| score(&task, &answer, runner))
        })
    }

    #[pyfunction]
    fn candidates(py: Python<'_>, recipe: &str, start: u64, end: u64) -> PyResult<String> {
        released(py, |monitor, _| {
            Maker::new(parse(recipe)?, monitor)?.candidates(start..end, 1, monitor)
        })
    }

    #[pyfunction]
    fn items(py: Python<'_>, recipe: &str, count: usize, threads: usize) -> PyResult<String> {
        released(py, |monitor, _| {
            let recipe: Recipe = parse(recipe)?;
            let chat = recipe.chat;
            let maker = Maker::new(recipe, monitor)?;
            let mut sieve = Sieve::default();
            let mut supply =
                |start, wanted| maker.candidates(start..start + wanted as u64, threads, monitor);
            std::iter::from_fn(|| sieve.next(count, &mut supply).transpose())
                .map(|item| item.map(|it| it.row(chat)))
                .collect::<Result<Vec<_>, _>>()
        })
    }

    /// `fetch` gives the candidates from an index on, in place of this process's threads.
    #[pyfunction]
    fn store(
        py: Python<'_>,
        recipe: &str,
        count: usize,
        destination: &str,
        threads: usize,
        fetch: Option<Py<PyAny>>,
    ) -> PyResult<String> {
        released(py, |monitor, raised| {
            let maker = Maker::new(parse(recipe)?, monitor)?;
            let earlier_items = EarlierItems { maker: &maker, threads, monitor };
            quandary::cli::store(
                earlier_items,
                count,
                &parse(destination)?,
                &mut |start, wanted| {
                    let Some(fetch) = &fetch else {
                        return maker.candidates(start..start + wanted as u64, threads, monitor);
                    };
                    let fetched =
                        Python::attach(|py| fetch.call1(py, (start,))?.extract::<String>(py));
                    parse(&fetched.map_err(|why| note(raised, why))?)
                },
            )
        })
    }

    #[pyfunction]
    fn main(py: Python<'_>, words: Vec<std::ffi::OsString>) -> u8 {
        py.detach(|| quandary::cli::main(words))
    }
}
