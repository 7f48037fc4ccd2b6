//! An index of the core's source: what it declares, and the public path of each name.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use quote::ToTokens;
use syn::{Attribute, ImplItem, ImplItemFn, Item, ItemImpl, UseTree, Visibility};

/// Every module's items, by the module's path from the crate root.
pub struct Source(BTreeMap<Vec<String>, Vec<Item>>);

impl Source {
    pub fn read(folder: &Path) -> Result<Self> {
        let mut source = Self(BTreeMap::new());
        source.read_module(folder, &folder.join("lib.rs"), Vec::new())?;
        Ok(source)
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.0.values().flatten()
    }

    /// The `impl` blocks of a type, its traits' included.
    pub fn impls<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a ItemImpl> {
        self.items().filter_map(move |item| match item {
            Item::Impl(block) if spelling(&block.self_ty) == name => Some(block),
            _ => None,
        })
    }

    /// Whether the type implements a trait, given as its last segment with no spaces.
    pub fn implements(&self, name: &str, wanted: &str) -> bool {
        self.impls(name)
            .filter_map(|block| block.trait_.as_ref()?.1.segments.last())
            .any(|segment| spelling(segment) == wanted)
    }

    pub fn public_methods<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a ImplItemFn> {
        self.impls(name).flat_map(|block| &block.items).filter_map(|item| match item {
            ImplItem::Fn(method) if is_public(&method.vis) && !is_test(&method.attrs) => {
                Some(method)
            }
            _ => None,
        })
    }

    /// The method of a type's one `From` implementation.
    pub fn conversion(&self, name: &str) -> Option<&ImplItemFn> {
        let items = self.impls(name).flat_map(|block| &block.items);
        let mut methods = items.filter_map(|item| match item {
            ImplItem::Fn(method) if method.sig.ident == "from" => Some(method),
            _ => None,
        });
        methods.next().filter(|_| methods.next().is_none())
    }

    /// The function or type that a module declares or re-exports under this name.
    pub fn exported(&self, module: &[String], name: &str) -> Option<&Item> {
        self.0.get(module)?.iter().find_map(|item| match item {
            Item::Use(import) if is_public(&import.vis) => {
                let (from, original) = imported(&import.tree, module.to_vec(), name)?;
                self.exported(&from, &original)
            }
            _ => (declared_name(item)? == name).then_some(item),
        })
    }

    /// The type that other crates know by this name, and their shortest path to it.
    pub fn public_type(&self, name: &str) -> Result<(&Item, String)> {
        let modules = self.0.keys().filter(|module| self.is_reachable(module));
        let found: Vec<_> =
            modules.filter_map(|module| Some((self.exported(module, name)?, module))).collect();
        let &(item, module) = (found.iter().min_by_key(|(_, module)| module.len()))
            .with_context(|| format!("`{name}` is not a type that can cross: see ffi/README.md"))?;
        let unique = found.iter().all(|(other, _)| std::ptr::eq(*other, item));
        ensure!(unique, "more than one public type is named `{name}`");
        Ok((item, [&["handfast".into()], &module[..], &[name.into()]].concat().join("::")))
    }

    fn is_reachable(&self, module: &[String]) -> bool {
        let Some((name, parent)) = module.split_last() else { return true };
        let declares =
            |item: &Item| matches!(item, Item::Mod(m) if m.ident == name && is_public(&m.vis));
        self.0[parent].iter().any(declares) && self.is_reachable(parent)
    }

    fn read_module(&mut self, root: &Path, file: &Path, module: Vec<String>) -> Result<()> {
        let describe = || format!("reading {}", file.display());
        let text = fs::read_to_string(file).with_context(describe)?;
        let items = syn::parse_file(&text).with_context(describe)?.items;
        for item in &items {
            let Item::Mod(child) = item else { continue };
            if child.content.is_none() && !is_test(&child.attrs) {
                let path = [&module[..], &[child.ident.to_string()]].concat();
                let stem = root.join(path.join("/"));
                let single = stem.with_extension("rs");
                let file = if single.exists() { single } else { stem.join("mod.rs") };
                self.read_module(root, &file, path)?;
            }
        }
        self.0.insert(module, items);
        Ok(())
    }
}

/// What `id!` or `secret!` declares.
pub struct Declaration {
    pub attrs: Vec<Attribute>,
    pub name: String,
    /// Given for an id and not for a secret.
    pub length: Option<usize>,
}

impl Declaration {
    pub fn of(item: &Item) -> Option<Self> {
        let Item::Macro(call) = item else { return None };
        let parse = |input: syn::parse::ParseStream| {
            let attrs = input.call(Attribute::parse_outer)?;
            input.parse::<Visibility>()?;
            let name = input.parse::<syn::Ident>()?.to_string();
            input.parse::<Option<syn::Token![,]>>()?;
            let length = input.parse::<Option<syn::LitInt>>()?.map(|n| n.base10_parse());
            Ok(Self { attrs, name, length: length.transpose()? })
        };
        let called = &call.mac.path.segments.last()?.ident;
        (called == "id" || called == "secret").then(|| call.mac.parse_body_with(parse).ok())?
    }
}

/// The name of the public function or type that an item declares.
fn declared_name(item: &Item) -> Option<String> {
    match item {
        Item::Fn(found) if is_public(&found.vis) => Some(found.sig.ident.to_string()),
        Item::Struct(found) if is_public(&found.vis) => Some(found.ident.to_string()),
        Item::Enum(found) if is_public(&found.vis) => Some(found.ident.to_string()),
        Item::Type(found) if is_public(&found.vis) => Some(found.ident.to_string()),
        _ => Declaration::of(item).map(|declaration| declaration.name),
    }
}

/// A doc comment up to its first heading or example, with links reduced to their text.
pub fn doc(attrs: &[Attribute]) -> String {
    let lines = attrs.iter().filter(|attr| attr.path().is_ident("doc")).filter_map(|attr| {
        let value = &attr.meta.require_name_value().ok()?.value;
        Some(syn::parse2::<syn::LitStr>(value.to_token_stream()).ok()?.value().trim().to_owned())
    });
    let prose = lines.take_while(|line| !line.starts_with("# ") && !line.starts_with("```"));
    let mut text = prose.collect::<Vec<_>>().join("\n");
    while let Some(middle) = text.find("](")
        && let (Some(start), Some(length)) = (text[..middle].rfind('['), text[middle..].find(')'))
    {
        text.replace_range(middle..=middle + length, "");
        text.remove(start);
    }
    let noise = ["[`", "`]", "`crate::", "`super::", "`Self::"];
    noise.iter().fold(text, |text, noise| text.replace(noise, "`")).trim().to_owned()
}

/// Source text without its spaces.
pub fn spelling(syntax: &impl ToTokens) -> String {
    syntax.to_token_stream().to_string().replace(' ', "")
}

pub fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn is_test(attrs: &[Attribute]) -> bool {
    attrs.iter().any(|attr| spelling(&attr.meta) == "cfg(test)")
}

/// The module that a `use` takes `name` from, and its name there.
fn imported(tree: &UseTree, mut from: Vec<String>, name: &str) -> Option<(Vec<String>, String)> {
    match tree {
        UseTree::Path(step) => {
            match step.ident.to_string().as_str() {
                "crate" => from.clear(),
                "super" => drop(from.pop()),
                "self" => {}
                child => from.push(child.into()),
            }
            imported(&step.tree, from, name)
        }
        UseTree::Name(leaf) => (leaf.ident == name).then(|| (from, name.into())),
        UseTree::Rename(leaf) => (leaf.rename == name).then(|| (from, leaf.ident.to_string())),
        UseTree::Glob(_) => Some((from, name.into())),
        UseTree::Group(group) => group.items.iter().find_map(|it| imported(it, from.clone(), name)),
    }
}
