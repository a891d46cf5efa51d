import type { Ecosystem } from './ecosystem.ts';
import { autotools } from './ecosystems/autotools.ts';
import { cargo } from './ecosystems/cargo.ts';
import { clojure } from './ecosystems/clojure.ts';
import { cmake } from './ecosystems/cmake.ts';
import { dart } from './ecosystems/dart.ts';
import { deno } from './ecosystems/deno.ts';
import { dotnet } from './ecosystems/dotnet.ts';
import { elixir } from './ecosystems/elixir.ts';
import { go } from './ecosystems/go.ts';
import { gradle } from './ecosystems/gradle.ts';
import { haskell } from './ecosystems/haskell.ts';
import { just } from './ecosystems/just.ts';
import { make } from './ecosystems/make.ts';
import { maven } from './ecosystems/maven.ts';
import { meson } from './ecosystems/meson.ts';
import { node } from './ecosystems/node.ts';
import { php } from './ecosystems/php.ts';
import { python } from './ecosystems/python.ts';
import { ruby } from './ecosystems/ruby.ts';
import { scala } from './ecosystems/scala.ts';
import { swift } from './ecosystems/swift.ts';
import { taskfile } from './ecosystems/taskfile.ts';
import { zig } from './ecosystems/zig.ts';

/** Where two could do a job in one folder, the earlier does. */
export const ECOSYSTEMS: readonly Ecosystem[] = [
  just,
  make,
  taskfile,
  node,
  deno,
  python,
  go,
  cargo,
  maven,
  gradle,
  dotnet,
  cmake,
  meson,
  autotools,
  ruby,
  php,
  swift,
  dart,
  elixir,
  zig,
  scala,
  haskell,
  clojure,
];
