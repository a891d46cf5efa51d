import { expect, test } from 'vitest';
import { expectMove, expectRefusal, withMarkAndCrlf } from './moves.ts';

const CASES = [
  {
    name: 'gives a new file its includes, and lists the build file',
    args: { symbol: 'shout', to: 'src/shout.c' },
    steps: ['CMakeLists.txt:2 lists src/text.c. Add src/shout.c there.'],
    files: `
      //- CMakeLists.txt
      add_library(text
        src/text.c)
      //- include/text.h
      void shout(const char *text);
      //- src/text.c
      #define _GNU_SOURCE
      #include <stdio.h>
      #include <string.h>
      #include "text.h"

      «/* Loudly. */
      void shout(const char *text) { puts(text); }

      |»int size(const char *text) { return strlen(text); }
      //- src/shout.c
      «|#define _GNU_SOURCE
      #include <stdio.h>
      #include "text.h"

      /* Loudly. */
      void shout(const char *text) { puts(text); }»
    `,
  },
  {
    name: 'lists what an existing file lacks, and what stays out of its sight',
    args: { symbol: 'area', to: 'b.c' },
    steps: [
      'area uses `SCALE` (a.c:4), which b.c cannot see. Move that to a header.',
      'area uses `twice` (a.c:5), which b.c cannot see. Move it too, or give it external linkage and declare `int twice(int n);` in a header.',
      'Add #include "shape.h" to b.c, for `shape`.',
      'Add #include <math.h> to b.c, for `sqrt`.',
      'Makefile:1 lists a.c. What it builds now needs b.c too, for `area`.',
    ],
    files: `
      //- Makefile
      one: a.o
      two: a.o b.o
      //- shape.h
      struct shape { int side; };
      //- a.c
      #include <math.h>
      #include <stdio.h>
      #include "shape.h"
      #define SCALE 2
      static int twice(int n) { return 2 * n; }«

      double area(struct shape *s) { return SCALE * sqrt(twice(s->side)); }|»
      //- b.c
      int other;«|

      double area(struct shape *s) { return SCALE * sqrt(twice(s->side)); }»
    `,
  },
  {
    name: 'offers the outside headers in one step, and finds a name that has a form for each platform',
    args: { symbol: 'pack', to: 'b.c' },
    steps: [
      'Add #include "port.h" to b.c, for `LEVEL`.',
      'Add #include <fcntl.h> to b.c, for `O_RDONLY`.',
      'If b.c lacks `deflate`, which is from outside the project, #include its header. The old file has <zlib.h>, <lzma.h>.',
    ],
    files: `
      //- port.h
      #ifdef _WIN32
      #include "win.h"
      #else
      #include "unix.h"
      #endif
      //- win.h
      #define LEVEL 1
      //- unix.h
      #define LEVEL 2
      //- a.c
      #include <dlfcn.h>
      #include <fcntl.h>
      #include <zlib.h>
      #include <lzma.h>
      #include "port.h"«

      int pack(void) { return deflate(LEVEL, O_RDONLY); }|»
      //- b.c
      int other;«|

      int pack(void) { return deflate(LEVEL, O_RDONLY); }»
    `,
  },
  {
    name: 'takes every branch of a static function, which is then linked',
    args: { symbol: 'a.c:2', to: 'b.c' },
    steps: ['Declare `int page(void);` in a.c or a header that it includes, for its use on line 7.'],
    files: `
      //- a.c
      #ifdef _WIN32
      «static int page(void) { return 1; }
      |»#else
      «static int page(void) { return 2; }
      |»#endif

      int pages(void) { return page(); }
      //- b.c
      int other;«|

      #ifdef _WIN32
      int page(void) { return 1; }
      #else
      int page(void) { return 2; }
      #endif»
    `,
  },
  {
    name: 'joins the namespaces that the target has, and opens the others',
    args: { symbol: 'Helper', to: 'b.cc' },
    steps: [expect.stringMatching(/^Build the project/)],
    files: `
      //- a.cc
      namespace app {
      namespace {

      «template <typename T>
      T Helper(T value) { return value; }

      |»int kept;

      }  // namespace
      }  // namespace app
      //- b.cc
      namespace app {

      int Other() { return 1; }

      «|namespace {

      template <typename T>
      T Helper(T value) { return value; }

      }  // namespace

      »}  // namespace app
    `,
  },
  {
    name: 'moves a type between headers, and asks for one include that serves all its users',
    args: { symbol: 'Point', to: 'include/geo/point.h' },
    steps: ['Add #include "point.h" to include/geo/shapes.h, for `Point` on line 9.'],
    files: `
      //- include/geo/shapes.h
      #pragma once
      #include <string>
      #include <vector>

      namespace geo {

      «struct Point { std::string name; };

      |»struct Line { std::vector<Point> points; };

      }
      //- src/main.cc
      #include "geo/shapes.h"
      geo::Point origin;
      //- include/geo/point.h
      «|#pragma once

      #include <string>

      namespace geo {

      struct Point { std::string name; };

      }  // namespace geo»
    `,
  },
  {
    name: 'lands inside the guard, before its first user',
    args: { symbol: 'id_t', to: 'b.h' },
    steps: [
      'Add #include "b.h" to a.h, for `id_t` on line 4. b.h needs a.h too, so include it after what it uses, or break the cycle.',
    ],
    files: `
      //- a.h
      «/* Never zero. */
      typedef struct id { int n; } id_t;

      |»id_t first(void);
      //- b.h
      #ifndef B_H
      #define B_H
      #include "a.h"

      «|/* Never zero. */
      typedef struct id { int n; } id_t;

      »/* Or zero. */
      id_t next(void);

      #endif
    `,
  },
  {
    name: 'moves a method that is defined outside its class',
    args: { symbol: 'Cart.Total', from: 'cart.cc', to: 'total.cc' },
    steps: ['Add total.cc to the build. No build file was found that lists cart.cc.'],
    files: `
      //- cart.h
      namespace shop {
      class Cart { int Total() const; int Size() const; };
      }
      //- cart.cc
      #include "cart.h"

      using namespace shop;

      «int Cart::Total() const { return Size(); }

      |»int Cart::Size() const { return 0; }
      //- total.cc
      «|#include "cart.h"

      using namespace shop;

      int Cart::Total() const { return Size(); }»
    `,
  },
  {
    name: 'keeps each include of a moved header in its manner',
    args: { from: 'include/lib/a.h', to: 'include/lib/core/' },
    steps: [
      'table.inc:1 has to include <lib/core/a.h>.',
      'meson.build:1 names include/lib/a.h. include/lib/a.h is now include/lib/core/a.h.',
    ],
    files: `
      //- meson.build
      install_headers('include/lib/a.h', 'include/lib/b.h')
      //- include/lib/«|core/»a.h
      #include "«|../»b.h"
      #include <stdio.h>
      //- include/lib/b.h
      #include "«|core/»a.h"
      //- src/main.c
      #include <lib/«|core/»a.h>
      #include "../include/lib/«|core/»a.h" // Again.
      //- table.inc
      #include <lib/a.h>
    `,
  },
  {
    name: 'lists the search path and the patterns that a moved folder leaves',
    args: { from: 'inc', to: 'api/include' },
    steps: [
      'Put api/include on the include path, in place of inc.',
      'Makefile:1 names inc. inc is now api/include.',
      'Makefile:2 names inc/*.h. inc/a.h is now api/include/a.h.',
    ],
    files: `
      //- Makefile
      CFLAGS = -Iinc
      HEADERS = $(wildcard inc/*.h)
      //- «inc|api/include»/a.h
      int a(void);
      //- main.c
      #include "a.h"
    `,
  },
];

for (const { name, files, args, steps } of CASES)
  test(name, async () => {
    expect((await expectMove(files, args, 'partial')).manual_steps).toEqual(steps);
  });

for (const { name, files, args, steps } of CASES.filter(({ name }) => /build file|every branch|guard/.test(name)))
  test(`with CRLF: ${name}`, async () => {
    expect((await expectMove(files, args, 'partial', withMarkAndCrlf)).manual_steps).toEqual(steps);
  });

test.for<[string, string, RegExp]>([
  ['Box', 'not_importable', /a.cc:4 needs the whole definition of `Box`/],
  ['RED', 'not_top_level', /constant of an enum/],
  ['BLUE', 'not_top_level', /constant of an enum/],
  ['Box.Open', 'not_top_level', /Move what holds it/],
])('refuses to move %s', async ([symbol, reason, message]) => {
  const files = '//- a.cc\nnamespace app {\nstruct Box { void Open() {} };\n}\napp::Box box;\nenum { RED, BLUE };\n';
  await expectRefusal(files, { symbol, to: 'b.cc' }, reason, message);
});
