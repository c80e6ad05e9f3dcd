//! The generation and the camera between keyframes, for keyframe files and film files alike.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::framing::Aim;
use super::schedule::{Pose, Progress, ROUNDING, Zoom};
use crate::view::{Camera, Point};

const FIT: Pose = Pose { zoom: Zoom::Fit, center: None };
/// Further from the origin than this, the numbers of TOML are too coarse for positions within a cell.
const MAX_CENTER: f64 = 1e15;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(
    untagged,
    expecting = "a zoom is a number of pixels a cell, or \"fit\", \"fill\" or \"subject\""
)]
pub enum ZoomField {
    Number(f64),
    Word(String),
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(untagged, expecting = "a center is two numbers, such as [0.5, -3]")]
pub enum CenterField {
    // As an array of two, `[0,25, 3]` would be read as (0, 25).
    Numbers(Vec<f64>),
    /// `"X,Y"`, which keeps every digit.
    Text(String),
}

impl CenterField {
    /// With enough digits for a hundredth of a pixel.
    pub fn of(camera: Camera) -> Self {
        let digits = (camera.zoom.log10().ceil() + 2.0).max(0.0) as usize;
        let text = format!("{:.digits$}", camera.center);
        match (camera.center - Point::ORIGIN).abs().max_element() < 1e8 {
            true => Self::Numbers(text.split(',').filter_map(|it| it.parse().ok()).collect()),
            false => Self::Text(text),
        }
    }

    fn read(&self) -> Result<Point, &'static str> {
        let (two, near) = (
            "needs a center of two numbers, such as [0.5, -3]",
            "needs a center within 1e15 of the origin",
        );
        match self {
            Self::Numbers(numbers) if !numbers.iter().all(|it| it.abs() <= MAX_CENTER) => Err(near),
            Self::Numbers(numbers) if numbers.len() != 2 => Err(two),
            Self::Numbers(numbers) => Ok(DVec2::from_slice(numbers).into()),
            Self::Text(text) => Point::parse(text).filter(|it| it.is_within_reach()).ok_or(two),
        }
    }
}

/// Generation and camera each move between the keyframes that mention them, which are added in order.
#[derive(Clone, Debug)]
pub struct Track {
    generations: Vec<(f64, u64)>,
    poses: Vec<(f64, Pose)>,
    /// Generations a tick, after the last keyframe that gives one.
    pub(super) final_rate: f64,
    /// What it was read from, for a manifest.
    pub as_written: serde_json::Value,
}

impl Track {
    pub(super) fn new(as_written: serde_json::Value) -> Self {
        Self { generations: vec![(0.0, 0)], poses: Vec::new(), final_rate: 0.0, as_written }
    }

    pub(super) fn add_generation(&mut self, time: f64, generation: u64) {
        self.generations.push((time, generation));
    }

    /// An error says what is wrong with the keyframe.
    pub(super) fn add_pose(
        &mut self,
        time: f64,
        zoom: Option<&ZoomField>,
        center: Option<&CenterField>,
    ) -> Result<(), &'static str> {
        let zoom = zoom.map(|zoom| match zoom {
            ZoomField::Number(zoom) if (Camera::MIN_ZOOM..=Camera::MAX_ZOOM).contains(zoom) => {
                Some(Zoom::PixelsPerCell(*zoom))
            }
            ZoomField::Word(word) => Zoom::named(word),
            _ => None,
        });
        let wrong = "needs a zoom from 1e-17 to 4096, or \"fit\", \"fill\" or \"subject\"";
        let zoom = zoom.map(|zoom| zoom.ok_or(wrong)).transpose()?;
        let center = center.map(CenterField::read).transpose()?;
        if zoom.is_some() || center.is_some() {
            let last = self.poses.last().map_or(FIT, |&(_, pose)| pose);
            let kept_center = last.center.filter(|_| zoom.and_then(Zoom::name).is_none());
            let pose = Pose { zoom: zoom.unwrap_or(last.zoom), center: center.or(kept_center) };
            self.poses.push((time, pose));
        }
        Ok(())
    }

    /// Generations a tick, on the way to the last keyframe that gives one, if that comes after the start.
    pub(super) fn last_rate(&self) -> Option<f64> {
        let &[(start, from), (end, to)] = self.generations.last_chunk()?;
        (end > start).then(|| (to as f64 - from as f64) / (end - start))
    }

    pub(super) fn progress(&self, time: f64) -> Progress {
        let passed = self.generations.partition_point(|(at, _)| *at <= time).max(1);
        let (start, from) = self.generations[passed - 1];
        let (moved, rate, (least, most)) = match self.generations.get(passed) {
            Some(&(end, to)) => {
                let rise = (i128::from(to) - i128::from(from)) as f64;
                let share = (time - start) / (end - start);
                (rise * share, rise / (end - start), (from.min(to), from.max(to)))
            }
            None => (self.final_rate * (time - start), self.final_rate, (0, u64::MAX)),
        };
        let (whole, share) = ((moved + ROUNDING).floor(), (moved + ROUNDING).rem_euclid(1.0));
        let reached = i128::from(from).saturating_add(whole as i128);
        let generations = reached.clamp(least.into(), most.into()) as u64;
        Progress { generations, share: if reached < 0 { 0.0 } else { share }, rate }
    }

    /// Before the first keyframe and after the last, it holds still.
    pub(super) fn camera(&self, time: f64, aim: Aim) -> Camera {
        let passed = self.poses.partition_point(|(at, _)| *at <= time);
        let (start, from) = *self.poses.get(passed.saturating_sub(1)).unwrap_or(&(0.0, FIT));
        let (end, to) = *self.poses.get(passed).unwrap_or(&(start, from));
        from.towards(to, if end > start { (time - start) / (end - start) } else { 0.0 }, aim)
    }

    pub(super) fn zooms(&self) -> impl Iterator<Item = Zoom> {
        self.poses.iter().map(|(_, pose)| pose.zoom)
    }

    /// The times of the keyframes that move the cells or the camera.
    pub fn times(&self) -> impl Iterator<Item = f64> {
        self.generations.iter().map(|it| it.0).chain(self.poses.iter().map(|it| it.0))
    }
}
