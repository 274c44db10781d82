//! The playground's HTTP server. It answers only requests that its own page sends to a loopback host.

use std::convert::Infallible;
use std::io;
use std::net::TcpListener;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use http_body_util::{BodyExt, Limited};
use hyper::body::Incoming;
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use search_core::Cancel;

use super::question::MAX_ANSWER_TIME;
use super::{MAX_QUESTION_BYTES, Playground};

/// The number of questions that are answered at once. Further questions wait, which bounds memory use.
const MAX_SEARCHES: usize = 4;
/// The stack size of a main thread, so that a puzzle has as much stack here as in the other commands.
const STACK_BYTES: usize = 8 << 20;
/// How long a cancelled search may take to stop.
const GRACE_PERIOD: Duration = Duration::from_millis(500);

/// The status, the content type and the body of a response.
type Reply = (StatusCode, &'static str, String);

/// Serves requests until the process ends.
pub fn serve(playground: &'static Playground, listener: TcpListener) -> io::Result<Infallible> {
    listener.set_nonblocking(true)?;
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_io().max_blocking_threads(MAX_SEARCHES);
    runtime.build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        loop {
            // The browser reports a failed connection, so the server can ignore it.
            let Ok((stream, _)) = listener.accept().await else { continue };
            let _ = stream.set_nodelay(true);
            let service = service_fn(move |request| async move {
                Ok::<_, Infallible>(response(reply(playground, request).await))
            });
            tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
        }
    })
}

async fn reply(playground: &'static Playground, request: Request<Incoming>) -> Reply {
    let error = |status, cause: &str| (status, "text/plain; charset=utf-8", format!("{cause}\n"));
    let header = |name: HeaderName| {
        request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
    };
    // The Host check prevents DNS rebinding, and the Origin check prevents requests from other sites.
    // The port may differ from ours, because SSH and editors forward ports.
    let host = header(header::HOST).unwrap_or_default();
    let without_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    if !matches!(without_port.map_or(host, |(name, _)| name), "127.0.0.1" | "localhost" | "[::1]")
        || header(header::ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host))
    {
        return error(StatusCode::FORBIDDEN, "The playground answers only its own page.");
    }
    let is_json =
        header(header::CONTENT_TYPE).is_some_and(|kind| kind.starts_with("application/json"));
    match (request.method(), request.uri().path()) {
        (&Method::GET | &Method::HEAD, "/") => {
            (StatusCode::OK, "text/html; charset=utf-8", playground.page(false))
        }
        (&Method::POST, "/ask") if is_json => {
            let Ok(body) = Limited::new(request.into_body(), MAX_QUESTION_BYTES).collect().await
            else {
                return error(
                    StatusCode::PAYLOAD_TOO_LARGE,
                    "A question must not be larger than 1 MB.",
                );
            };
            // When the page closes the connection, this future is dropped, which cancels the search.
            let guard = CancelOnDrop(Cancel::new());
            let cancel = guard.0.clone();
            let work = move || answer_in_time(playground, body.to_bytes().into(), cancel);
            match tokio::task::spawn_blocking(work)
                .await
                .unwrap_or(Err(RecvTimeoutError::Disconnected))
            {
                Ok(answer) => (StatusCode::OK, "application/json", answer),
                Err(RecvTimeoutError::Timeout) => error(
                    StatusCode::SERVICE_UNAVAILABLE,
                    "The puzzle's code did not stop at the time limit.",
                ),
                Err(RecvTimeoutError::Disconnected) => error(
                    StatusCode::INTERNAL_SERVER_ERROR,
                    "The puzzle's code failed. See the terminal for details.",
                ),
            }
        }
        (&Method::POST, "/ask") => error(
            StatusCode::UNSUPPORTED_MEDIA_TYPE,
            "A question must have the type application/json.",
        ),
        _ => error(StatusCode::NOT_FOUND, "Not found. The playground is at /."),
    }
}

/// Answers a question on a new thread, and stops waiting if the thread ignores its limits. The thread cannot be
/// killed, but abandoning it lets other questions run.
fn answer_in_time(
    playground: &'static Playground,
    question: Vec<u8>,
    cancel: Cancel,
) -> Result<String, RecvTimeoutError> {
    let (reply, answer) = mpsc::channel();
    let flag = cancel.clone();
    let work = move || reply.send(playground.answer(&question, flag)).is_ok();
    std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(work)
        .map_err(|_| RecvTimeoutError::Disconnected)?;
    let began = Instant::now();
    loop {
        let was_cancelled = cancel.is_cancelled();
        match answer.recv_timeout(GRACE_PERIOD) {
            Err(RecvTimeoutError::Timeout)
                if !was_cancelled && began.elapsed() < MAX_ANSWER_TIME => {}
            result => return result,
        }
    }
}

fn response((status, kind, body): Reply) -> Response<String> {
    let mut response = Response::new(body);
    *response.status_mut() = status;
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::X_FRAME_OPTIONS, "DENY"),
    ];
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// Cancels a search when it is dropped.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
