//! The `serve` command.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use crate::driver::{Book, assert_contains_all};

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(book: &Book) -> Self {
        let mut child = book.build_command(&["serve", "--port", "0"]).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        let address =
            lines.find_map(|line| Some(line.split_once("http://")?.1.split('/').next()?.to_owned()));
        Self { process: child, address: address.unwrap() }
    }

    fn get_with_host(&self, host: &str, path: &str) -> String {
        let (mut stream, mut response) = (TcpStream::connect(&self.address).unwrap(), Vec::new());
        write!(stream, "GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
        stream.read_to_end(&mut response).unwrap();
        String::from_utf8_lossy(&response).into()
    }

    fn get_path(&self, path: &str) -> String {
        self.get_with_host("localhost", path)
    }

    /// Long-polls as the reload script does, until the home page contains `text`.
    fn wait_for_home_page(&self, text: &str) -> String {
        let poll_page = |_| {
            let page = self.get_path("/");
            if !page.contains(text) {
                self.get_path(&format!(
                    "/.tablewright/wait?{}",
                    page.split("data-stamp=\"").nth(1)?.split('"').next()?
                ));
            }
            page.contains(text).then_some(page)
        };
        (0..4).find_map(poll_page).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = (self.process.kill(), self.process.wait());
    }
}

#[test]
fn only_site_files_are_served() {
    let book = Book::sample().with_file("tablewright.yaml", "handouts: {all: {}}");
    let server = Server::start(&book);
    assert!(server.address.starts_with("127.0.0.1:"));
    assert_contains_all(&server.get_path("/markdown/index.md"), &["200 OK", "# Saving throws"]);
    assert_eq!(server.get_path("/pdf/all.pdf").contains("%PDF"), cfg!(feature = "pdf"));
    for path in ["/tablewright.yaml", "/../tablewright.yaml", "/%2e%2e/data/classic/system.yaml"] {
        assert_contains_all(&server.get_path(path), &["404 Not Found"]);
    }
    assert_contains_all(&server.get_with_host("example.org", "/"), &["403"]);
    assert!(!book.path("site").exists());
}

#[test]
fn edits_trigger_a_rebuild_and_errors_overlay_the_last_valid_build() {
    let book = Book::sample();
    let server = Server::start(&book);
    book.edit("data/classic/tiers.yaml", "Deadly", "Dire");
    server.wait_for_home_page("Dire");
    book.edit("content/index.md", "A new", "Any");
    assert_contains_all(&server.wait_for_home_page("Any fighter"), &["Dire"]);
    book.edit("data/classic/tiers.yaml", "dc: 20", "cd: 20");
    assert_contains_all(&server.wait_for_home_page("unknown key"), &["Dire"]);
}
