//! Finds the models in a folder tree, and gives each an output that clashes with nothing.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::{PackOptions, Packed, is_same_file, pack};
use crate::files::{Cause, Error, Format};

/// One model of a folder. Jobs are independent, and may run in parallel.
#[derive(Debug)]
pub struct Job {
    /// The model.
    pub input: PathBuf,
    /// Where it goes.
    pub output: PathBuf,
    refusal: Option<Error>,
}

impl Job {
    /// Packs the model, making the output's folder if need be.
    pub fn run(self, options: &PackOptions) -> Result<Packed, Error> {
        if let Some(refusal) = self.refusal {
            return Err(refusal);
        }
        if let Some(folder) = self.output.parent() {
            fs::create_dir_all(folder).map_err(|error| Cause::Write(error).at(folder))?;
        }
        pack(&self.input, &self.output, options)
    }
}

/// A job for each model under `input`, at the same place under `output`.
///
/// `a.obj` becomes `a.glb`, or `a.obj.glb` where another model would have that name too. Hidden
/// files, links to folders, and an output folder inside the input are passed over.
pub fn plan_folder(input: &Path, output: &Path, options: &PackOptions) -> Result<Vec<Job>, Error> {
    let tree = input
        .canonicalize()
        .map_err(|error| Cause::Io(error).at(input))?;
    let mut jobs = find_models(input, output);
    if jobs.is_empty() {
        return Err(Cause::Invalid(
            "there is no glTF, GLB, OBJ, STL or PLY file in this folder".into(),
        )
        .at(input));
    }
    // Some file systems do not tell letter case apart.
    let key = |path: &Path| path.to_string_lossy().to_lowercase();
    let mut rivals = HashMap::<_, usize>::new();
    for job in &jobs {
        *rivals
            .entry(key(&job.output.with_extension("glb")))
            .or_default() += 1;
    }
    let models: HashSet<_> = jobs
        .iter()
        .filter_map(|job| job.input.canonicalize().ok())
        .collect();
    let mut taken = HashSet::new();
    for job in jobs.iter_mut().filter(|job| job.refusal.is_none()) {
        let plain = job.output.with_extension("glb");
        job.output = if rivals[&key(&plain)] == 1 || key(&plain) == key(&job.output) {
            plain
        } else {
            job.output.with_added_extension("glb")
        };
        let outside = job
            .input
            .canonicalize()
            .ok()
            .filter(|real| !real.starts_with(&tree));
        let is_model = job
            .output
            .canonicalize()
            .is_ok_and(|real| models.contains(&real));
        job.refusal = if let Some(real) = outside.filter(|_| !options.allow_outside) {
            Some(Cause::Outside(real).at(&job.input))
        } else if (is_model && !is_same_file(&job.input, &job.output))
            || !taken.insert(key(&job.output))
        {
            let problem = format!(
                "its output would replace another model, {}",
                job.output.display()
            );
            Some(Cause::Invalid(problem).at(&job.input))
        } else {
            None
        };
    }
    Ok(jobs)
}

/// Each job's output still has the input's extension. A folder that cannot be read is a job that fails.
fn find_models(input: &Path, output: &Path) -> Vec<Job> {
    let mut jobs = Vec::new();
    let mut folders = vec![(input.to_owned(), output.to_owned())];
    while let Some((from, to)) = folders.pop() {
        let entries = match fs::read_dir(&from).and_then(Iterator::collect::<Result<Vec<_>, _>>) {
            Ok(entries) => entries,
            Err(error) => {
                jobs.push(Job {
                    refusal: Some(Cause::Io(error).at(&from)),
                    input: from,
                    output: to,
                });
                continue;
            }
        };
        for entry in entries
            .iter()
            .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
        {
            let (path, place) = (entry.path(), to.join(entry.file_name()));
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.extend((!is_same_file(&path, output)).then_some((path, place)));
            } else if Format::of(&path).is_ok() {
                jobs.push(Job {
                    input: path,
                    output: place,
                    refusal: None,
                });
            }
        }
    }
    jobs.sort_by(|a, b| a.input.cmp(&b.input));
    jobs
}
