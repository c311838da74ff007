"""Recipes that several demos' sounds are made from, on top of the synthesiser."""

from pathlib import Path
from typing import Callable, Sequence

import numpy as np

from sound import (Sound, bandpass, chime, decay, drive, envelope, fade, highpass, loop, lowpass,
                   melody, mix, noise, normalise, partials, save, sequence, sweep, times, tone,
                   trim, vibrato)

Instrument = Callable[[float, float], Sound]  # Of a pitch and a length.


def harmonics(pitch: float | Sound, seconds: float, weights: Sequence[float]) -> Sound:
    waves = [weight * tone(pitch * n, seconds) for n, weight in enumerate(weights, 1) if weight]
    return normalise(mix(*waves), 1)


def glide(start: float, end: float, seconds: float, weights: Sequence[float] = (1,)) -> Sound:
    """A blip that slides as it dies away."""
    wave = harmonics(sweep(start, end, seconds * 0.7, seconds), seconds, weights)
    return fade(wave * decay(seconds, seconds / 4))


def puff(pitch: float, seconds: float, seed: int = 0, q: float = 1) -> Sound:
    """A burst of noise: a tap when it is short, and a breath when it is long."""
    band = bandpass(noise(seconds, seed), pitch, q)
    return normalise(fade(band * decay(seconds, seconds / 6, seconds / 40), end=seconds / 8), 1)


def whoosh(start: float, end: float, seconds: float, seed: int = 0, peak: float = 1 / 3) -> Sound:
    """Air, which is loudest at that share of its time."""
    band = bandpass(noise(seconds, seed), sweep(start, end, seconds), 1.4)
    return normalise(band * envelope((0, 0), (seconds * peak, 1), (seconds, 0)) ** 2, 1)


def knock(pitch: float, seconds: float = 0.14) -> Sound:
    """On wood."""
    modes = (1, 1, 1), (1.58, 0.6, 0.7), (2.41, 0.45, 0.5), (3.9, 0.25, 0.3)
    return mix(partials(pitch, seconds, modes), 0.3 * puff(pitch * 7, 0.02))


def creak(start: float, end: float, seconds: float) -> Sound:
    """Wood that sticks and slips, so many times a second."""
    slips = tone(sweep(start, end, seconds) * vibrato(seconds, 7, 1.2), seconds, "saw")
    rung = mix(bandpass(slips, 620, 9), bandpass(slips, 1130, 12), bandpass(slips, 1900, 12))
    return normalise(fade(rung, seconds / 4, seconds / 3), 1)


def explosion(seconds: float, seed: int = 0) -> Sound:
    """The longer, the deeper."""
    roar = lowpass(noise(seconds, seed, 0.8), sweep(6000, 160, seconds))
    thud = glide(150, 70 / (1 + seconds), seconds * 0.6)
    return drive(mix(normalise(roar * decay(seconds, seconds / 6), 1), 0.45 * thud), 2)


def marimba(pitch: float, seconds: float) -> Sound:
    return partials(pitch, seconds + 0.45, [(1, 1, 1), (4, 0.35, 0.3), (9.9, 0.08, 0.1)])


def glockenspiel(pitch: float, seconds: float) -> Sound:
    return chime(pitch, seconds + 0.7)


def reed(pitch: float, seconds: float) -> Sound:
    """The soft square wave of old consoles."""
    wave = harmonics(pitch, seconds, (1, 0.15, 0.33, 0, 0.18, 0, 0.08))
    return fade(wave * decay(seconds, max(seconds / 2.5, 0.08)), end=seconds / 4)


def play(instrument: Instrument, score: str, step: float) -> Sound:
    return sequence((at, instrument(pitch, seconds)) for at, pitch, seconds in melody(score, step))


def crickets(seconds: float) -> Sound:
    """A loop. Each has its own pitch and pace, and chirps in three or four pulses."""
    random = np.random.default_rng(5)
    pulses = []
    singers = (4300, 0.52, 3, 1), (4750, 0.71, 4, 0.5), (3900, 0.93, 3, 0.3)
    for pitch, pace, count, loudness in singers:
        pulse = loudness * tone(sweep(pitch * 1.02, pitch, 0.02), 0.02)
        pulse *= np.sin(np.pi * times(0.02) / 0.02) ** 2
        for at in np.linspace(0, seconds, round(seconds / pace), endpoint=False):
            start = at + random.uniform(0.1, 0.16)
            pulses += [(start + n * 0.034, pulse * random.uniform(0.7, 1)) for n in range(count)]
    return loop(sequence(pulses), seconds)


def write_effects(assets: Path, effects: dict[str, tuple[Sound, float]]) -> None:
    """Each name has a sound and its peak, which sets the balance."""
    for name, (sound, peak) in effects.items():
        clean = trim(fade(highpass(sound, 30), 0.0005), 0.004)
        save(assets / f"{name}.ogg", normalise(clean, peak), 0)


def write_loop(path: Path, sound: Sound, peak: float, quality: float = 0) -> None:
    """Compression leaves a step at the seam. A higher quality hides it, if no beat does."""
    save(path, normalise(sound - sound.mean(0), peak), quality)
