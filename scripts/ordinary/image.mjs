import { buildImage } from '../presets/test-image.mjs';

const PACKAGES = `
  acl attr bc bzip2 cpio curl default-jdk-headless file gawk git iproute2 jq libpython3.11-testsuite lsof make netbase
  nodejs openssh-client openssl patch perl procps psmisc python3-psutil python3-sklearn python3-venv rsync ruby sqlite3
  time tzdata unzip xz-utils zip zstd`;

/** Builds the image that both sides run, from Debian 12's packages, and returns its tag. */
export const ordinaryImage = () => buildImage('shell', 'python', 'c', 'cpp', '--apt', ...PACKAGES.trim().split(/\s+/));
