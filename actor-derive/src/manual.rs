//! Makes a module of each page of the manual, so that rustdoc shows the files that the repository does.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

/// The module `manual`. Its text is the README's section "The manual", and its modules are the pages that this links to.
pub fn module() -> io::Result<TokenStream> {
    // In the checkout and in a package alike, `docs` is beside the README.
    let readme = PathBuf::from_iter(
        ["CARGO_MANIFEST_DIR", "CARGO_PKG_README"].iter().filter_map(env::var_os),
    );
    let docs = readme.with_file_name("docs");
    let readme = fs::read_to_string(readme)?;
    let contents = readme.split("\n## ").find_map(|section| section.strip_prefix("The manual"));
    let contents = contents.ok_or_else(|| io::Error::other("the README lists no manual"))?;

    let mut pages = Vec::new();
    for link in contents.split("](docs/").skip(1) {
        let name = link.split('.').next().unwrap_or(link);
        let text = for_rustdoc(&fs::read_to_string(docs.join(name).with_extension("md"))?, &docs)?;
        let name = format_ident!("{name}");
        pages.push(quote!(#[doc = #text] pub mod #name {}));
    }
    let contents = for_rustdoc(&contents.replace("](docs/", "]("), &docs)?;
    Ok(quote! {
        /// The manual: a page for each subject.
        #[doc = #contents]
        pub mod manual { #(#pages)* }
    })
}

/// Rewrites the links of a page: another page becomes its module, and an image a `data:` URL. Rustdoc has no page for any
/// other file of the repository, so its path is shown.
fn for_rustdoc(page: &str, docs: &Path) -> io::Result<String> {
    let mut text = String::new();
    let mut rest = page;
    while let Some((before, after)) = rest.split_once("](")
        && let Some((target, after)) = after.split_once(')')
    {
        text += before;
        rest = after;
        if let Some(path) = target.strip_prefix("../") {
            text.remove(text.rfind('[').unwrap_or(0));
            text += &format!(" (`{path}` in the repository)");
        } else if target.starts_with("images/") {
            text += "](data:image/png,";
            for byte in fs::read(docs.join(target))? {
                let _ = write!(text, "%{byte:02X}");
            }
            text += ")";
        } else if let Some((name, anchor)) = target.split_once(".md") {
            text += &format!("](mod@crate::manual::{name}{anchor})");
        } else {
            text += &format!("]({target})");
        }
    }
    Ok(text + rest)
}
