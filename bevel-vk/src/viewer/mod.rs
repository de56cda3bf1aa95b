//! The interactive viewer: a window and a panel over the renderer and options of `bevel render`.

mod builder;
mod controls;
mod gui;
mod panel;
mod session;
mod stage;
mod window;

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use crate::cli::options::Options;
use crate::cli::{self, Error};
use crate::gpu::PresentMode;
use session::Session;
use window::Viewer;

/// Opens the window and returns when it closes, having printed the command that draws its last view.
pub fn run(options: Options, present_mode: PresentMode) -> Result<(), Error> {
    let event_loop = EventLoop::new().map_err(Error::display)?;
    let mut app = App {
        session: Some(Session::new(options, present_mode)),
        waker: event_loop.create_proxy(),
        viewer: None,
        result: Ok(()),
    };
    event_loop.run_app(&mut app).map_err(Error::display)?;
    app.result
}

/// Hands winit's events to the viewer, which can exist only while the event loop runs.
struct App {
    session: Option<Session>,
    waker: EventLoopProxy<()>,
    viewer: Option<Viewer>,
    result: Result<(), Error>,
}

impl App {
    fn fail(&mut self, event_loop: &ActiveEventLoop, error: Error) {
        self.viewer = None;
        self.result = Err(error);
        event_loop.exit();
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(session) = self.session.take() {
            match Viewer::new(event_loop, session, self.waker.clone()) {
                Ok(viewer) => self.viewer = Some(viewer),
                Err(error) => self.fail(event_loop, error),
            }
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        if let Some(viewer) = &mut self.viewer {
            viewer.wake();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(Err(error)) = self.viewer.as_mut().map(|viewer| viewer.handle(&event)) {
            self.fail(event_loop, error);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        match &mut self.viewer {
            Some(viewer) if !viewer.session.quit => {
                let next = viewer.schedule();
                event_loop.set_control_flow(next.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
            }
            _ => event_loop.exit(),
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // Here, so that the surface goes while the connection to the display still stands.
        if let Some(viewer) = self.viewer.take() {
            let command = viewer.session.command_line();
            self.result = viewer.close().and_then(|()| cli::print(command));
        }
    }
}
