//! Builds stages on another thread, one at a time, so that the window never stalls.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use winit::event_loop::EventLoopProxy;

use super::stage::{Order, Stage};
use crate::cli::Error;
use crate::gpu::Gpu;

/// A build quicker than this shows no progress bar, which would only flicker.
const QUICK: Duration = Duration::from_millis(150);

enum News {
    Step(usize),
    Done(Box<Result<Stage, Error>>),
}

/// A build under way.
pub(super) struct Build {
    /// The [`Order::opening`] that it is for.
    pub opening: u32,
    thread: JoinHandle<()>,
    news: Receiver<News>,
    step: usize,
    started: Instant,
}

impl Build {
    pub fn start(
        gpu: Arc<Gpu>,
        order: Order,
        last: Option<Stage>,
        waker: EventLoopProxy<()>,
    ) -> Self {
        let (sender, news) = channel();
        let opening = order.opening;
        let thread = std::thread::spawn(move || {
            // Either fails only once the window has closed, when nobody needs to know.
            let tell = |news| {
                sender.send(news).ok();
                waker.send_event(()).ok();
            };
            let result = Stage::build(&gpu, order, last.as_ref(), &|step| tell(News::Step(step)));
            tell(News::Done(Box::new(result)));
        });
        Self {
            opening,
            thread,
            news,
            step: 0,
            started: Instant::now(),
        }
    }

    /// The result, once there is one.
    pub fn poll(&mut self) -> Option<Result<Stage, Error>> {
        loop {
            match self.news.try_recv() {
                Ok(News::Step(step)) => self.step = step,
                Ok(News::Done(result)) => return Some(*result),
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => return Some(Err(Error::BuildStopped)),
            }
        }
    }

    /// The step it has reached, if it has taken long enough to show.
    pub fn progress(&self) -> Option<usize> {
        (self.started.elapsed() > QUICK).then_some(self.step)
    }

    /// Waits until the thread has let go of the GPU.
    pub fn join(self) {
        self.thread.join().ok();
    }
}
