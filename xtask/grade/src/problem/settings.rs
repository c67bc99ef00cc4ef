//! `problem.toml`, or else `metadata.yaml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use contest_run::language::{Files, Function, Language};
use contest_run::text::{self, shown};
use serde::Deserialize;
use yaml_rust2::{Yaml, YamlLoader};

use super::limits::{Allowances, Limits};
use crate::compare::{Comparison, Tolerance, Unit};

/// The newest format of `problem.toml`.
pub const FORMAT: u32 = 1;
const BOJ_HOSTS: [&str; 3] = ["www.acmicpc.net", "acmicpc.net", "boj.kr"];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    #[serde(rename = "format")]
    _format: u32,
    pub title: String,
    pub source: String,
    time_limit_seconds: Option<f64>,
    memory_limit_mb: Option<u32>,
    allowances: Option<Allowances>,
    compare: Option<Unit>,
    /// Both of the next two.
    tolerance: Option<f64>,
    absolute_tolerance: Option<f64>,
    relative_tolerance: Option<f64>,
    ignore_case: bool,
    several_answers: Option<bool>,
    /// A file in the solution's folder that holds the case too.
    input_file: Option<String>,
    /// A file there that is the output, if the solution writes it.
    output_file: Option<String>,
    /// Whether `metadata.yaml` says that there is no input.
    #[serde(skip)]
    pub is_output_only: bool,
    pub function: Option<Function>,
    /// For a case's name, the mistake that it was built to catch.
    pub(super) catches: BTreeMap<String, String>,
    pub(super) generated: BTreeMap<String, Generated>,
    pub bench: Option<Bench>,
}

/// A case that is too big to commit.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Generated {
    pub shape: String,
    pub size: usize,
    pub seed: u64,
    pub sha256: String,
    pub answer: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bench {
    pub shapes: Vec<String>,
    pub sizes: Vec<usize>,
    /// The largest size within the judge's limits, for `--vs`.
    pub judge_size: usize,
    /// A C++ solution to measure against, from the problem's folder.
    pub baseline: Option<PathBuf>,
    /// The shape on which to time the scanner alone.
    pub scanner: Option<String>,
}

impl Settings {
    pub fn load(folder: &Path) -> Result<Self> {
        let own = read(&folder.join("problem.toml"), Self::from_toml)?;
        let has_limits = own.time_limit_seconds.is_some() && own.memory_limit_mb.is_some();
        let metadata = match read(&folder.join("metadata.yaml"), Self::from_yaml) {
            // Such a folder can do without it.
            Err(_) if has_limits => Self::default(),
            metadata => metadata?,
        };
        // The site's allowances go with the site's limits, and not with the user's.
        let of_site = metadata.allowances.map(|site| Allowances {
            time: site.time && own.time_limit_seconds.is_none(),
            memory: site.memory && own.memory_limit_mb.is_none(),
        });
        Ok(Self {
            time_limit_seconds: own.time_limit_seconds.or(metadata.time_limit_seconds),
            memory_limit_mb: own.memory_limit_mb.or(metadata.memory_limit_mb),
            allowances: own.allowances.or(of_site),
            compare: own.compare.or(metadata.compare),
            several_answers: own.several_answers.or(metadata.several_answers),
            is_output_only: metadata.is_output_only,
            ..own
        })
    }

    /// For a solution in `language`. A command has none, and so gets the limits as they are stated.
    pub fn limits(&self, language: Option<&Language>) -> Limits {
        let stated = Limits {
            time: Duration::from_secs_f64(self.time_limit_seconds.unwrap_or(2.0)),
            memory_mb: self.memory_limit_mb.unwrap_or(512),
        };
        let allowances = self.allowances.unwrap_or_default();
        language.map_or(stated, |language| stated.with_allowances(allowances, language))
    }

    /// The 6 of "six decimals" is easily written in its place.
    pub(super) fn note_on_tolerance(&self) -> Option<String> {
        let tolerance = self.relative_tolerance.or(self.tolerance).filter(|&error| error >= 1.0)?;
        Some(format!(
            "with a tolerance of {tolerance}, 0 passes for any number. For six decimals, write 1e-6"
        ))
    }

    pub(crate) fn comparison(&self) -> Comparison {
        let errors =
            [self.absolute_tolerance, self.relative_tolerance].map(|own| own.or(self.tolerance));
        let [absolute, relative] = errors.map(Option::unwrap_or_default);
        let tolerance = (errors != [None; 2]).then_some(Tolerance { absolute, relative });
        let unit = match (self.json_function(), tolerance) {
            (Some(_), _) => Unit::Json,
            (None, Some(_)) => Unit::Tokens,
            (None, None) => self.compare.unwrap_or_default(),
        };
        Comparison { unit, tolerance, ignore_case: self.ignore_case }
    }

    pub(crate) fn has_several_answers(&self) -> bool {
        self.several_answers == Some(true)
    }

    pub fn files(&self) -> Files {
        Files { input: self.input_file.clone(), output: self.output_file.clone() }
    }

    /// The function, if the cases are written as its arguments.
    pub fn json_function(&self) -> Option<&Function> {
        self.function.as_ref().filter(|function| function.has_json_cases())
    }

    /// Whether `wanted` is its title, or the number in its source.
    pub(super) fn goes_by(&self, wanted: &str) -> bool {
        let plain = |name: &str| name.to_lowercase().replace(' ', "");
        let mut numbers = self.source.split(|c: char| !c.is_ascii_digit());
        !wanted.trim().is_empty()
            && (plain(&self.title) == plain(wanted) || numbers.any(|number| number == wanted))
    }

    pub fn from_toml(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            format: Option<u32>,
        }
        // A later format may have keys that are unknown here.
        let format = toml::from_str::<Version>(text)?.format.unwrap_or(FORMAT);
        ensure!(format <= FORMAT, "format {format} needs a newer version of this program");
        toml::from_str::<Self>(text)?.checked()
    }

    fn from_yaml(text: &str) -> Result<Self> {
        let document = YamlLoader::load_from_str(text)?.into_iter().next().unwrap_or(Yaml::Null);
        let number = |key: &str| match &document[key] {
            Yaml::BadValue | Yaml::Null => Ok(None),
            value => (value.as_f64().or(value.as_i64().map(|whole| whole as f64)).map(Some))
                .with_context(|| format!("{key} must be a number")),
        };
        let (ms, mb) = (number("timeLimitMs")?, number("memoryLimitMb")?);
        // There, 0 stands for the usual limit.
        let ms = ms.map(|ms| if ms == 0.0 { 2000.0 } else { ms });
        let mb = mb.map(|mb| if mb == 0.0 { 256.0 } else { mb });
        let is_boj = document["externalLink"].as_str().is_some_and(is_on_boj);
        let settings = Self {
            time_limit_seconds: ms.map(|ms| ms / 1000.0),
            memory_limit_mb: mb.map(|mb| mb as u32),
            allowances: is_boj.then_some(Allowances { time: ms.is_some(), memory: mb.is_some() }),
            compare: Some(Unit::Joined),
            several_answers: document["isSpecialJudge"].as_bool(),
            is_output_only: document["outputOnly"].as_bool() == Some(true),
            ..Self::default()
        };
        settings.checked()
    }

    fn checked(self) -> Result<Self> {
        ensure!(self.memory_limit_mb != Some(0), "the memory limit must be at least 1 MB");
        if let Some(limit) = self.time_limit_seconds {
            seconds(&limit.to_string()).context("time_limit_seconds")?;
        }
        let is_sound = |tolerance: f64| tolerance.is_finite() && tolerance >= 0.0;
        let tolerances = [self.tolerance, self.absolute_tolerance, self.relative_tolerance];
        ensure!(
            tolerances.into_iter().flatten().all(is_sound),
            "a tolerance must be 0 or more, such as 1e-6"
        );
        for name in self.input_file.iter().chain(&self.output_file) {
            let is_plain = Path::new(name).file_name() == Some(name.as_ref());
            ensure!(
                is_plain && !name.contains(char::is_control),
                "input_file and output_file must be plain names such as input.txt, not `{name}`"
            );
        }
        self.function.iter().try_for_each(Function::check)?;
        Ok(self)
    }
}

pub fn is_on_boj(url: &str) -> bool {
    url.split('/').any(|part| BOJ_HOSTS.contains(&part))
}

fn read(path: &Path, parse: fn(&str) -> Result<Settings>) -> Result<Settings> {
    if !path.exists() {
        return Ok(Settings::default());
    }
    parse(&text::read(path)?).with_context(|| shown(path))
}

/// A span of time, as a flag or a file gives it.
pub fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).context("expected a number of seconds, 0.001 to 1000000")
}

#[cfg(test)]
#[rstest::rstest]
#[case("format = 2\nnew_key = 1", "format 2 needs a newer")]
#[case("new_key = 1", "unknown field `new_key`")]
#[case("tolerance = -1.0", "tolerance must be")]
#[case("compare = 'words'", "expected one of `lines`, `tokens`, `joined`")]
#[case("relative_tolerance = nan", "tolerance must be")]
#[case("time_limit_seconds = inf", "time_limit_seconds")]
#[case("allowances = 'BOJ'", "expected \"boj\", ")]
#[case("memory_limit_mb = 0", "at least 1 MB")]
#[case("input_file = '../a.txt'", "plain names")]
#[case("output_file = '..'", "plain names")]
#[case("output_file = 'a/'", "plain names")]
fn bad_settings_are_named(#[case] text: &str, #[case] message: &str) {
    let error = format!("{:#}", Settings::from_toml(text).err().unwrap());
    assert!(error.contains(message), "{error}");
}
