"""Writes the duel's sounds."""

from pathlib import Path

from foley import explosion, knock, puff, whoosh, write_effects
from sound import (Sound, decay, drive, envelope, highpass, hz, lowpass, melody, mix, noise,
                   partials, pluck, reverb, sequence, sweep, tone)

ASSETS = Path(__file__).resolve().parents[1] / "assets"


def thump(start: float, end: float, seconds: float) -> Sound:
    """A skin that slackens as it sounds."""
    skin = tone(sweep(start, end, seconds / 3, seconds), seconds)
    return skin * decay(seconds, seconds / 7, 0.001)


def blow(weight: float, seed: int) -> Sound:
    body = mix(thump(260 / weight, 75 / weight**0.5, 0.16 * weight),
               0.9 * puff(2400 / weight, 0.08 * weight, seed), 0.6 * puff(600, 0.12 * weight, 9))
    return reverb(drive(body, 2.5), 0.25, 0.12)


def block() -> Sound:
    return reverb(mix(knock(620, 0.16), 0.5 * thump(200, 120, 0.08)), 0.2, 0.1)


def fall() -> Sound:
    return sequence([(0, lowpass(blow(2.2, 8), 700)), (0.13, 0.3 * thump(110, 55, 0.2))])


def fireball() -> Sound:
    swell = envelope((0, 0), (0.05, 1), (0.2, 0.5), (0.55, 0))
    growl = lowpass(tone(sweep(110, 330, 0.55), 0.55, "saw"), sweep(2600, 500, 0.55), 3)
    return mix(whoosh(2600, 500, 0.55, peak=0.12), 0.3 * growl * swell, 0.5 * thump(150, 60, 0.25))


def taiko(pitch: float) -> Sound:
    skin = partials(pitch, 0.5, [(1, 1, 1), (1.59, 0.5, 0.5), (2.14, 0.35, 0.35), (2.65, 0.2, 0.2)])
    return mix(0.7 * skin, thump(2 * pitch, pitch, 0.35), 0.35 * puff(1100, 0.05, 6))


def drums() -> Sound:
    beats = [(0, 92, 1), (0.3, 92, 0.8), (0.6, 124, 0.55), (0.72, 124, 0.65), (0.84, 124, 0.8)]
    return reverb(sequence((when, force * taiko(pitch)) for when, pitch, force in beats), 0.6, 0.2)


def gong(pitch: float) -> Sound:
    modes = [(1, 1, 1), (1.012, 0.6, 1), (1.48, 0.7, 0.85), (2.09, 0.8, 0.7), (2.56, 0.55, 0.6),
             (3.33, 0.5, 0.55), (4.27, 0.4, 0.45), (5.61, 0.3, 0.4), (7.18, 0.22, 0.3)]
    shimmer = highpass(noise(1.4, 7, 0.6), 2500) * decay(1.4, 0.2, 0.09)
    return mix(partials(pitch, 2.2, modes), 0.3 * shimmer, 0.4 * thump(180, 90, 0.2))


def victory() -> Sound:
    notes = melody("D4 F4 G4 A4 C5 . A4 D4+A4+D5 - - - - - - -", 0.085)
    strings = sequence((when, pluck(pitch, seconds + 0.7, 0.75)) for when, pitch, seconds in notes)
    return reverb(sequence([(0, strings), (0.595, 1.2 * taiko(hz("D2")))]), 0.8, 0.25)


def main() -> None:
    write_effects(ASSETS, {
        "swish": (whoosh(700, 3200, 0.16, peak=0.55), 0.25),
        "punch": (blow(1, 1), 0.6),
        "kick": (blow(1.7, 2), 0.7),
        "block": (block(), 0.45),
        "fireball": (fireball(), 0.45),
        "blast": (reverb(explosion(0.5), 0.4, 0.15), 0.65),
        "jump": (mix(whoosh(400, 1300, 0.2, peak=0.3), 0.5 * thump(140, 90, 0.07)), 0.18),
        "fall": (fall(), 0.5),
        "drums": (drums(), 0.55),
        "gong": (gong(147), 0.55),
        "knock-out": (reverb(mix(explosion(1.1), 0.6 * gong(98)), 0.9, 0.3), 0.7),
        "victory": (victory(), 0.5),
    })


if __name__ == "__main__":
    main()
