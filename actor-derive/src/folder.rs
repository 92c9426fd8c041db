//! Lists a folder as a table of `include_bytes!`, so that a program can carry its assets.

use std::path::Path;

use proc_macro2::TokenStream;
use quote::quote;

/// Takes a folder's path from the crate's manifest. Gives each file's path from that folder with its bytes, sorted.
pub fn contents(input: TokenStream) -> syn::Result<TokenStream> {
    let literal: syn::LitStr = syn::parse2(input)?;
    let folder = Path::new(&std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default())
        .join(literal.value());
    let mut names = Vec::new();
    list(&folder, "", &mut names).map_err(|cause| {
        syn::Error::new(literal.span(), format!("cannot embed {}: {cause}", folder.display()))
    })?;
    let files = names.iter().map(|name| {
        let path = folder.join(name).to_string_lossy().into_owned();
        quote!((#name, ::std::include_bytes!(#path)))
    });
    Ok(quote!(&[#(#files),*]))
}

fn list(folder: &Path, prefix: &str, names: &mut Vec<String>) -> std::io::Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') {
            continue;
        }
        if entry.path().metadata()?.is_dir() {
            list(&entry.path(), &format!("{prefix}{name}/"), names)?;
        } else {
            let name = format!("{prefix}{name}");
            names.insert(names.partition_point(|it| *it < name), name);
        }
    }
    Ok(())
}
