//! Imports run one way, as the tables of modules in the documentation say.

use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};

/// The paths that a file names, in `use` or in its code. Its tests are left out.
#[derive(Default)]
struct Paths(Vec<Vec<String>>);

impl Paths {
    fn add_tree(&mut self, mut path: Vec<String>, tree: &syn::UseTree) {
        match tree {
            syn::UseTree::Path(part) => {
                path.push(part.ident.to_string());
                self.add_tree(path, &part.tree);
            }
            syn::UseTree::Name(syn::UseName { ident })
            | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
                path.push(ident.to_string());
                self.0.push(path);
            }
            syn::UseTree::Glob(_) => self.0.push(path),
            syn::UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_tree(path.clone(), tree);
                }
            }
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_tree(vec![], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.segments.iter().map(|part| part.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if module.ident != "tests" {
            visit::visit_item_mod(self, module);
        }
    }
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The Rust files of a folder that are not tests, each with the path of its module.
fn sources(folder: &Path, module: &[String]) -> Vec<(PathBuf, Vec<String>)> {
    let mut found = vec![];
    for entry in fs::read_dir(folder).unwrap() {
        let file = entry.unwrap().path();
        let name = file.file_stem().unwrap().to_str().unwrap().to_owned();
        if name.ends_with("tests") || ["testing", "lib", "main"].contains(&name.as_str()) {
            continue;
        }
        let mut inner = module.to_vec();
        if name != "mod" {
            inner.push(name);
        }
        if file.is_dir() {
            found.extend(sources(&file, &inner));
        } else if file.extension().is_some_and(|extension| extension == "rs") {
            found.push((file, inner));
        }
    }
    found
}

/// A path as it is written from the crate's root, if it starts with `crate` or `super`.
fn from_root(module: &[String], path: &[String]) -> Option<Vec<String>> {
    let supers = path.iter().take_while(|part| *part == "super").count();
    match path[0].as_str() {
        "crate" => Some(path[1..].to_vec()),
        "super" => Some([&module[..module.len() - supers], &path[supers..]].concat()),
        _ => None,
    }
}

/// Where a module in `parent` imports one that comes later in `order`.
fn imports_against(parent: &[String], order: &[&str]) -> Vec<String> {
    let rank = |path: &[String]| {
        let name = path.strip_prefix(parent)?.first()?;
        order.iter().position(|listed| listed == name)
    };
    let mut faults = vec![];
    for (file, module) in sources(&in_repository("src").join(parent.join("/")), parent) {
        if module == parent {
            continue;
        }
        let own = rank(&module).unwrap_or_else(|| panic!("{} is in no table", module.join("::")));
        let mut paths = Paths::default();
        paths.visit_file(&syn::parse_file(&fs::read_to_string(&file).unwrap()).unwrap());
        for path in paths.0.iter().filter_map(|path| from_root(&module, path)) {
            if rank(&path).is_some_and(|other| other > own) {
                faults.push(format!("{} imports {}", module.join("::"), path.join("::")));
            }
        }
    }
    faults
}

#[test]
fn a_module_of_the_rule_language_imports_only_those_above_it_in_the_table() {
    let source = fs::read_to_string(in_repository("src/rules/mod.rs")).unwrap();
    let rows = source.lines().filter(|line| line.starts_with("//! |"));
    let mut order: Vec<&str> = rows.filter_map(|row| row.split('`').nth(1)).collect();
    let rules = ["rules".to_owned()];
    assert_eq!(imports_against(&rules, &order), [""; 0]);
    order.reverse();
    assert!(imports_against(&rules, &order).len() > 100);
}

#[test]
fn imports_point_down_the_architecture_map() {
    let page = fs::read_to_string(in_repository("docs/architecture.md")).unwrap();
    let lines = page.lines().skip_while(|line| *line != "src/").skip(1);
    let entries = lines.map_while(|line| line.strip_prefix("  "));
    let names = entries.filter(|entry| !entry.starts_with(' '));
    let mut order: Vec<&str> = names.filter_map(|entry| entry.split(['/', '.']).next()).collect();
    order.reverse();
    assert_eq!(imports_against(&[], &order), [""; 0]);
}
