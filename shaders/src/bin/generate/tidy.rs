//! Making translators' output fit to read and to include.

use crate::{library::Library, regex};
use regex_lite::Captures;

/// Removes the `unwanted` functions, restores comments and prefixes the translator's own names.
pub fn library(library: &Library, code: &str, unwanted: &[&str]) -> String {
    let comments = library.comments();
    let function = regex(r"(?m)^(?:fragment )?\w+ (\w+)\(");
    let mut kept = Vec::new();
    for item in items(code) {
        let name = function
            .captures(&item)
            .map_or_default(|found| found[1].to_owned());

        if unwanted.contains(&&*name) {
            continue;
        }
        let comment = comments.iter().find(|(function, _)| *function == name);
        kept.push(comment.map_or("", |(_, comment)| comment).to_owned() + &item);
    }
    // Distinct for each library, so that one shader can include several.
    let prefix = if library.name == "bevel" {
        "bevel".into()
    } else {
        format!("bevel_{}", library.name)
    };
    let mut code = kept.join("\n");
    let globals = regex(r"(?m)^(?:static const|constant) \w+ (_\d+)\b|\b(spv[A-Z]\w+|_naga\w+)");
    let mut names: Vec<String> = globals
        .captures_iter(&code)
        .flat_map(|found| found.get(1).or(found.get(2)))
        .map(|name| name.as_str().into())
        .collect();
    names.dedup();
    for name in names {
        let renamed = format!("{prefix}_{}", name.trim_start_matches('_'));
        code = regex(&format!(r"\b{name}\b"))
            .replace_all(&code, renamed)
            .into_owned();
    }
    code
}

/// The top-level declarations: what blank lines outside braces separate.
fn items(code: &str) -> Vec<String> {
    let mut items = vec![String::new()];
    let mut depth = 0;
    for line in code.lines() {
        depth += line.matches('{').count();
        depth -= line.matches('}').count();
        if line.is_empty() && depth == 0 {
            items.push(String::new());
        } else if let Some(item) = items.last_mut() {
            *item += &format!("{line}\n");
        }
    }
    items.retain(|item| !item.is_empty());
    items
}

/// Undoes naga's habits of naming every read and numbering every repeated name.
pub fn wgsl(code: &str) -> String {
    let tidied = items(code).into_iter().map(|item| {
        if item.starts_with("fn ") {
            plain_names(&inline_reads(&item))
        } else {
            item
        }
    });
    tidied.collect::<Vec<_>>().join("\n")
}

/// Inlines each temporary that only the next line uses. No write can come between, and calls stay
/// in their order because naga gives each its own line and only a line without one takes another.
fn inline_reads(function: &str) -> String {
    let temporary = regex(r"^\s*let (_e\d+) = (.*);$");
    let call = regex(r"\bbevel\w+\(");
    let mut after: Vec<String> = Vec::new();
    for line in function.lines().rev() {
        if let (Some(found), [rest @ .., next]) = (temporary.captures(line), &mut after[..]) {
            let (name, value) = (regex(&format!(r"\b{}\b", &found[1])), &found[2]);
            let uses = name.find_iter(next).count();
            // A call may write through a pointer, or be skipped by `&&`.
            let movable = !call.is_match(value)
                || (uses == 1 && !value.contains('&') && !next.contains(['&', '|']));
            if movable && uses > 0 && !rest.iter().any(|line| name.is_match(line)) {
                *next = name.replace_all(next, |_: &Captures| value).into_owned();
                continue;
            }
        }
        after.push(line.into());
    }
    after.iter().rev().map(|line| format!("{line}\n")).collect()
}

/// Drops the suffix of each parameter and variable, where that clashes with nothing in the function.
fn plain_names(function: &str) -> String {
    let mut function = function.to_owned();
    let declarations = regex(r"\b([a-zA-Z]\w*?)_\d+: ");
    for found in declarations.captures_iter(&function.clone()) {
        let (numbered, plain) = (found[0].trim_end_matches([':', ' ']), &found[1]);
        let reserved = naga::keywords::wgsl::RESERVED.contains(&plain);
        if !reserved && !regex(&format!(r"[^.\w]{plain}\b")).is_match(&function) {
            function = regex(&format!(r"\b{numbered}\b"))
                .replace_all(&function, plain)
                .into_owned();
        }
    }
    function
}
