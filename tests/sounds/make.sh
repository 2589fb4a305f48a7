#!/bin/sh
# Makes the files of this folder again, with ffmpeg, flac and oggenc. Each is an eighth of a second
# of 400 Hz at half volume on the left, and of 800 Hz at a quarter on the right.
set -e
cd "$(dirname "$0")"
left="0.5*sin(2*PI*400*t)" right="0.25*sin(2*PI*800*t)" sides="$left|$right"

# tone RATE ARGUMENTS...
tone() {
    rate=$1
    shift
    ffmpeg -v error -y -f lavfi -i "aevalsrc=$sides:s=$rate" -t 0.125 -bitexact "$@"
}

for bits in u8 s16le s24le s32le; do
    tone 4000 -c:a pcm_$bits $bits.wav
    flac -s -f --no-padding --no-seektable $bits.wav
done
flac -s -f --no-padding --ogg -o flac.oga s16le.wav
tone 4000 -metadata_header_padding 0 -f flac - | cat >piped.flac
for code in pcm_f32le pcm_f64le pcm_alaw pcm_mulaw; do tone 4000 -c:a $code "${code#pcm_}.wav"; done
tone 4001 odd_rate.wav
tone 4000 -rf64 always rf64.wav
tone 4000 -f wav - | cat >piped.wav
for code in adpcm_ms adpcm_ima_wav; do
    tone 16000 -c:a $code $code.wav
    tone 50000 -c:a $code ${code}_extensible.wav
done
tone 48000 -b:a 128k 48000.mp3
tone 22050 -b:a 64k 22050.mp3

loop="-metadata LOOPSTART=0:00.025 -metadata loop_end=0:00.1"
# shellcheck disable=SC2086 # $loop is a list of words.
{
    tone 22050 -q:a 6 $loop loop.ogg
    tone 48000 -b:a 128k $loop loop.opus
    tone 4000 -metadata_header_padding 0 -metadata LOOPSTART=100 -metadata LOOPLENGTH=300 loop.flac
}
for rate in 16000 32000; do tone $rate -f wav - | oggenc -Q -q 6 -s $rate -; done >chained.ogg

# Six channels, with the tones in the two at the back.
sides="0|0|0|0|$left|$right:c=5.1"
tone 4000 six.wav
tone 4000 -metadata_header_padding 0 six.flac
tone 22050 -q:a 6 six.ogg
