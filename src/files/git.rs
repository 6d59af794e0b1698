//! Reads a book at a git revision. Only git objects are read, never the work tree or the index.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Mutex;

use super::FileStore;
use super::paths::{MANIFEST_FILE, is_excluded, is_hidden};

/// The maximum number of symbolic links followed in one path, as on Linux.
const LINK_DEPTH_LIMIT: usize = 40;

/// Environment variables that git exports to hooks. They are valid only at the top of one work tree.
const REPOSITORY_VARIABLES: [&str; 6] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_OBJECT_DIRECTORY"];

/// A [`FileStore`] backed by a git revision.
pub struct GitStore {
    /// The files as a checkout would show them. `None` for a symbolic link that cannot be followed.
    files: BTreeMap<String, Option<Blob>>,
    /// One for the book's repository, and one for each submodule.
    readers: Vec<Mutex<ObjectReader>>,
}

#[derive(Clone)]
struct Blob {
    reader_index: usize,
    id: String,
}

enum TreeEntry {
    File(Blob),
    /// A symbolic link and its target, relative to the book's root. `None` if the target is outside the book.
    Link(Option<String>),
}

/// The entries of a revision and of its submodules, by path from the book's root.
struct Tree {
    root: PathBuf,
    entries: BTreeMap<String, TreeEntry>,
    readers: Vec<Mutex<ObjectReader>>,
}

struct ObjectReader {
    process: Child,
    stdout: BufReader<ChildStdout>,
}

/// Lets git discover the repository from `directory`, unless only the environment specifies its location.
fn build_git_command(directory: &Path) -> Command {
    let mut command = Command::new("git");
    if directory.ancestors().any(|ancestor| ancestor.join(".git").exists()) {
        for name in REPOSITORY_VARIABLES {
            command.env_remove(name);
        }
    }
    if is_git_directory(directory) {
        command.args(["--git-dir=.", "--work-tree=."]);
    }
    command.current_dir(directory);
    command
}

fn is_git_directory(directory: &Path) -> bool {
    directory.join("HEAD").is_file() && directory.join("objects").is_dir()
}

fn run_git(directory: &Path, arguments: &[&str]) -> io::Result<String> {
    let output = build_git_command(directory).args(arguments).output()?;
    if !output.status.success() {
        return Err(io::Error::other(String::from_utf8_lossy(&output.stderr).trim().replace("fatal: ", "")));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

impl ObjectReader {
    fn spawn(directory: &Path) -> io::Result<Self> {
        let mut command = build_git_command(directory);
        let mut process =
            command.args(["cat-file", "--batch"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let stdout = BufReader::new(process.stdout.take().expect("stdout is piped"));
        Ok(Self { process, stdout })
    }

    fn read_object(&mut self, id: &str) -> io::Result<Vec<u8>> {
        self.process.stdin.as_mut().expect("stdin is piped").write_all(format!("{id}\n").as_bytes())?;
        let mut header = String::new();
        self.stdout.read_line(&mut header)?;
        let size = header.split_whitespace().last().and_then(|size| size.parse::<u64>().ok());
        let mut bytes = Vec::new();
        (&mut self.stdout).take(size.ok_or(io::ErrorKind::NotFound)? + 1).read_to_end(&mut bytes)?;
        bytes.pop();
        Ok(bytes)
    }
}

impl Drop for ObjectReader {
    fn drop(&mut self) {
        // Waiting closes the process's stdin, which makes it exit.
        _ = self.process.wait();
    }
}

impl Tree {
    /// Adds the entries of `tree_id`, from the repository at `directory`, with `prefix` before each path.
    fn add_repository(&mut self, directory: &Path, prefix: &str, tree_id: &str) -> io::Result<()> {
        let listing = run_git(directory, &["ls-tree", "-r", "-z", tree_id])?;
        let reader_index = self.readers.len();
        self.readers.push(Mutex::new(ObjectReader::spawn(directory)?));
        for (metadata, name) in listing.split('\0').filter_map(|line| line.split_once('\t')) {
            let (path, id) = (format!("{prefix}{name}"), metadata.rsplit(' ').next().unwrap_or_default());
            if metadata.starts_with("160000") {
                if let Some(submodule) = self.find_submodule(&path, id) {
                    self.add_repository(&submodule, &format!("{path}/"), id).map_err(|error| {
                        io::Error::other(format!(
                            "cannot read commit `{id}` of submodule `{path}`: {error}; fetch the commit"
                        ))
                    })?;
                }
            } else if metadata.starts_with("120000") {
                let reader = self.readers[reader_index].get_mut().expect("the lock is not poisoned");
                let target = String::from_utf8_lossy(&reader.read_object(id)?).into_owned();
                self.entries.insert(path.clone(), TreeEntry::Link(self.join_link_target(&path, &target)));
            } else {
                self.entries.insert(path, TreeEntry::File(Blob { reader_index, id: id.into() }));
            }
        }
        Ok(())
    }

    /// Returns the directory to run git in for the submodule at `path`. Returns `None` if it is not checked
    /// out, since it is then empty in the work tree too.
    fn find_submodule(&self, path: &str, commit_id: &str) -> Option<PathBuf> {
        let directory = self.root.join(path);
        if directory.exists() {
            return (directory.join(".git").exists() && !is_hidden(path)).then_some(directory);
        }
        // Git keeps the repository of a submodule that has since been moved or removed.
        let modules_directory = run_git(&self.root, &["rev-parse", "--git-path", "modules"]).ok()?;
        let entries = walkdir::WalkDir::new(self.root.join(modules_directory.trim())).into_iter();
        let directories = entries
            .filter_entry(|entry| entry.file_type().is_dir() && entry.file_name() != "objects")
            .flatten();
        let has_commit = |directory: &PathBuf| {
            is_git_directory(directory) && run_git(directory, &["cat-file", "-e", commit_id]).is_ok()
        };
        directories.map(walkdir::DirEntry::into_path).find(has_commit)
    }

    fn join_link_target(&self, link: &str, target: &str) -> Option<String> {
        let absolute = self.root.join(link).parent()?.join(target);
        let mut normalized = PathBuf::new();
        for component in absolute.iter() {
            if component == ".." { _ = normalized.pop() } else { normalized.push(component) }
        }
        let relative =
            normalized.strip_prefix(&self.root).ok()?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
        (!is_hidden(&relative)).then_some(relative)
    }

    /// Follows each symbolic link in `path`.
    fn resolve_path(&self, mut path: String) -> Option<String> {
        for _ in 0..LINK_DEPTH_LIMIT {
            let mut component_ends = path.match_indices('/').map(|(index, _)| index).chain([path.len()]);
            let link = component_ends.find_map(|end| match self.entries.get(&path[..end]) {
                Some(TreeEntry::Link(target)) => Some((end, target)),
                _ => None,
            });
            let Some((end, target)) = link else { return Some(path) };
            path = format!("{}{}", target.as_ref()?, &path[end..]).trim_start_matches('/').into();
        }
        None
    }

    /// Lists the entries whose paths start with `source_prefix` under `prefix` instead. `open_links` holds the
    /// links that are being followed, outermost first.
    fn collect_files<'a>(
        &'a self,
        source_prefix: &str,
        prefix: &str,
        open_links: &mut Vec<&'a str>,
        files: &mut BTreeMap<String, Option<Blob>>,
    ) {
        let entries = self.entries.range(source_prefix.to_owned()..);
        for (source, entry) in entries.take_while(|(source, _)| source.starts_with(source_prefix)) {
            let path = format!("{prefix}{}", &source[source_prefix.len()..]);
            let target = match entry {
                TreeEntry::File(_) => Some(source.clone()),
                TreeEntry::Link(_) => self.resolve_path(source.clone()),
            };
            match (target.as_ref().and_then(|target| self.entries.get(target)), target) {
                (Some(TreeEntry::File(blob)), _) => _ = files.insert(path, Some(blob.clone())),
                (_, None) => _ = files.insert(path, None),
                (_, Some(target)) => {
                    // A link to a directory that is being listed would loop.
                    let is_loop = open_links
                        .iter()
                        .chain([&&**source])
                        .any(|link| Path::new(link).starts_with(&target));
                    if !is_loop {
                        open_links.push(source);
                        self.collect_files(&format!("{target}/"), &format!("{path}/"), open_links, files);
                        open_links.pop();
                    }
                }
            }
        }
    }
}

impl GitStore {
    /// Reads the tree of `revision`. `root` must be canonical.
    pub fn open(root: &Path, revision: &str) -> io::Result<Self> {
        let tree_id =
            run_git(root, &["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{tree}}")])?;
        let mut tree = Tree { root: root.into(), entries: BTreeMap::new(), readers: Vec::new() };
        tree.add_repository(root, "", tree_id.trim())?;
        let mut files = BTreeMap::new();
        tree.collect_files("", "", &mut Vec::new(), &mut files);

        let output_directories = files.keys().filter_map(|path| path.strip_suffix(MANIFEST_FILE));
        let output_directories: Vec<_> =
            output_directories.filter(|directory| !directory.is_empty()).map(String::from).collect();
        files.retain(|path, _| {
            !is_excluded(path) && !output_directories.iter().any(|prefix| path.starts_with(prefix))
        });
        Ok(Self { files, readers: tree.readers })
    }
}

impl FileStore for GitStore {
    fn list_files(&self, path: &str) -> Vec<String> {
        self.files.keys().filter(|name| Path::new(name).starts_with(path)).cloned().collect()
    }

    fn read_file(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        let blob = self.files.get(path).ok_or(io::ErrorKind::NotFound)?;
        let Blob { reader_index, id } = blob.as_ref().ok_or(io::ErrorKind::CrossesDevices)?;
        let bytes = self.readers[*reader_index].lock().expect("the lock is not poisoned").read_object(id)?;
        if bytes.len() as u64 > limit { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
    }
}
