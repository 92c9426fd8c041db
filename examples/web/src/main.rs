//! Builds the game in the current folder for the browser, and gathers the files of its page in one folder.

use std::error::Error;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

use serde_json::Value;

const TARGET: &str = "wasm32-unknown-unknown";
const USAGE: &str = "usage: actor-web [--out FOLDER] [--title TEXT] [options of `cargo build`]

It builds the game in the current folder, in release, and writes its page to FOLDER. The default is `web` in
Cargo's target folder. An index.html that is already there is kept, unless --title is given.";

type Fallible<T> = Result<T, Box<dyn Error>>;

#[derive(Default)]
struct Arguments {
    out: Option<PathBuf>,
    title: Option<String>,
    for_cargo: Vec<OsString>,
}

/// What Cargo has built.
struct Build {
    name: String,
    program: PathBuf,
    /// miniquad's script, which must be of the version that the game was built with.
    loader: PathBuf,
}

fn parse_arguments() -> Fallible<Option<Arguments>> {
    let (mut arguments, mut rest) = (Arguments::default(), env::args_os().skip(1));
    while let Some(argument) = rest.next() {
        let mut value = || rest.next().ok_or(format!("{} needs a value", argument.display()));
        match argument.to_str() {
            Some("--out") => arguments.out = Some(value()?.into()),
            Some("--title") => arguments.title = Some(value()?.to_string_lossy().into_owned()),
            Some("--help" | "-h") => return Ok(None),
            _ => arguments.for_cargo.push(argument),
        }
    }
    Ok(Some(arguments))
}

fn build(options: &[OsString]) -> Fallible<Build> {
    let has_profile =
        |it: &OsString| it == "--release" || it.to_string_lossy().starts_with("--profile");
    let output = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--target", TARGET, "--message-format=json-render-diagnostics"])
        .args((!options.iter().any(has_profile)).then_some("--release"))
        .args(options)
        .stderr(Stdio::inherit())
        .output()?;
    if !output.status.success() {
        let library = Command::new("rustc")
            .args(["--print", "target-libdir", "--target", TARGET])
            .output()?;
        if Path::new(String::from_utf8_lossy(&library.stdout).trim()).is_dir() {
            return Err("the build failed".into());
        }
        return Err(format!("the build needs `rustup target add {TARGET}`, once").into());
    }
    let (mut programs, mut loader) = (Vec::new(), None);
    for line in String::from_utf8_lossy(&output.stdout).lines() {
        let Ok(message) = serde_json::from_str::<Value>(line) else { continue };
        let name = message["target"]["name"].as_str().unwrap_or_default();
        programs.extend(message["executable"].as_str().map(|path| (name.to_owned(), path.into())));
        if name == "miniquad" {
            loader = message["manifest_path"]
                .as_str()
                .map(|it| Path::new(it).with_file_name("js/gl.js"));
        }
    }
    let loader = loader.ok_or("the game does not use actor-core's feature `window`")?;
    match <[_; 1]>::try_from(programs) {
        Ok([(name, program)]) => Ok(Build { name, program, loader }),
        Err(all) => {
            Err(format!("{} programs were built: choose one with --bin or --example", all.len())
                .into())
        }
    }
}

fn write_page(arguments: Arguments) -> Fallible<()> {
    let Build { name, program, loader } = build(&arguments.for_cargo)?;
    let beside_builds =
        || Some(program.ancestors().find(|it| it.ends_with(TARGET))?.with_file_name("web"));
    let folder = arguments.out.or_else(beside_builds).ok_or("give a folder with --out")?;
    let write = |name, contents: &[u8]| {
        let path = folder.join(name);
        let written = fs::create_dir_all(&folder).and_then(|()| fs::write(&path, contents));
        written.map_err(|cause| format!("cannot write {}: {cause}", path.display()))
    };
    write("game.wasm", &fs::read(&program)?)?;
    write("gl.js", &fs::read(loader)?)?;
    write("actor-core.js", include_bytes!("../actor-core.js"))?;
    if arguments.title.is_some() || !folder.join("index.html").exists() {
        let title = arguments.title.unwrap_or(name).replace('&', "&amp;").replace('<', "&lt;");
        let page =
            include_str!("../index.html").replace("<title>actor-core", &format!("<title>{title}"));
        write("index.html", page.as_bytes())?;
    }
    eprintln!("the game is in {}", folder.display());
    Ok(())
}

fn main() -> ExitCode {
    let outcome = parse_arguments().and_then(|arguments| {
        arguments.map_or_else(
            || {
                println!("{USAGE}");
                Ok(())
            },
            write_page,
        )
    });
    if let Err(error) = &outcome {
        eprintln!("error: {error}");
    }
    ExitCode::from(u8::from(outcome.is_err()))
}
