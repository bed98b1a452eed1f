//! The files that walks leave. Every name is tried before the first move.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::cli::names;
use crate::files::WholeFile;
use crate::knight::certificate::{Certificate, Part, Recorder};
use crate::knight::{Knight, Leaper, Outcome, Step, Walk};
use crate::picture::{self, Target, Trace};
use crate::stop::Stop;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// Write every square as CSV; in file names, n and k in braces stand for the leaper
    #[arg(long, value_name = "FILE")]
    path: Option<PathBuf>,

    /// Write the evidence for `check`; without n and k in braces one file holds all the walks
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,

    #[command(flatten)]
    picture: picture::Options,
}

/// A walk and the files that are its own.
pub struct Job {
    walk: Walk,
    path: Option<PathBuf>,
    picture: Option<Target>,
    certificate: Option<PathBuf>,
    shares_certificate: bool,
}

pub struct Finished {
    pub outcome: Outcome,
    /// The walk's part of a certificate.
    pub evidence: Option<Part>,
}

impl Options {
    /// Also opens the certificate that several walks share, if there is one.
    pub fn plan(&self, walks: &[Walk]) -> Result<(Vec<Job>, Option<Certificate>)> {
        let shared = self
            .certificate
            .as_ref()
            .filter(|&name| walks.len() > 1 && fill_in(name, walks[0].leaper()) == *name);
        let mut taken: HashSet<_> = shared.map(std::path::absolute).into_iter().flatten().collect();
        let mut claim = |name: Option<&PathBuf>, walk: &Walk| {
            let Some(name) = name else { return Ok(None) };
            let path = fill_in(name, walk.leaper());
            drop(WholeFile::create(&path)?);
            ensure!(
                taken.insert(std::path::absolute(&path)?),
                "{} would be written twice; give each file its own name, with {{n}} and {{k}} \
                 for a range of leapers",
                path.display()
            );
            Ok(Some(path))
        };
        let mut jobs = Vec::new();
        for walk in walks {
            let picture = claim(self.picture.picture.as_ref(), walk)?;
            jobs.push(Job {
                walk: *walk,
                path: claim(self.path.as_ref(), walk)?,
                picture: picture.map(|path| Target::new(&path, self.picture.size)).transpose()?,
                certificate: claim(self.certificate.as_ref().filter(|_| shared.is_none()), walk)?,
                shares_certificate: shared.is_some(),
            });
        }
        Ok((jobs, shared.map(|path| Certificate::create(path)).transpose()?))
    }
}

fn fill_in(name: &Path, leaper: Leaper) -> PathBuf {
    let [n, k] = leaper.numbers();
    names::fill_in(name, &[("{n}", n), ("{k}", k)])
}

impl Job {
    pub fn run(&self, stop: &Stop) -> Result<Finished> {
        let mut csv = self.path.as_deref().map(Csv::create).transpose()?;
        let mut trace = self.picture.as_ref().map(|_| Trace::default());
        let certified = self.shares_certificate || self.certificate.is_some();
        let mut recorder = certified.then(|| Recorder::new(&self.walk));
        if csv.is_none() && trace.is_none() && recorder.is_none() {
            return Ok(Finished { outcome: self.walk.run(stop)?, evidence: None });
        }
        let mut knight = Knight::run(&self.walk, stop, |step| {
            if let Some(trace) = &mut trace {
                trace.record(step);
            }
            if let Some(recorder) = &mut recorder {
                recorder.record(step)?;
            }
            csv.as_mut().map_or(Ok(()), |csv| csv.record(step))
        })?;
        csv.map_or(Ok(()), |csv| csv.file.commit())?;
        let evidence = recorder.map(|recorder| recorder.finish(&knight.outcome)).transpose()?;
        if let (Some(path), Some(part)) = (&self.certificate, &evidence) {
            let mut certificate = Certificate::create(path)?;
            certificate.add(part)?;
            certificate.commit()?;
        }
        if let (Some(target), Some(trace)) = (&self.picture, trace) {
            picture::walk(trace, &mut knight, target)?;
        }
        Ok(Finished { outcome: knight.outcome, evidence })
    }

    pub fn without_own_files(&self) -> Self {
        Self { path: None, picture: None, certificate: None, ..*self }
    }
}

/// All fields are integers, so none needs quoting.
struct Csv {
    file: WholeFile,
    line: Vec<u8>,
}

impl Csv {
    fn create(path: &Path) -> Result<Self> {
        let mut file = WholeFile::create(path)?;
        file.write_all(b"move,x,y,label,spiral\n")?;
        Ok(Self { file, line: Vec::new() })
    }

    fn record(&mut self, step: Step) -> Result<()> {
        self.line.clear();
        self.field(step.moves, b',');
        self.field(step.square.x, b',');
        self.field(step.square.y, b',');
        self.field(step.label(), b',');
        self.field(step.spiral_number(), b'\n');
        Ok(self.file.write_all(&self.line)?)
    }

    fn field(&mut self, number: impl itoa::Integer, end: u8) {
        self.line.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        self.line.push(end);
    }
}
