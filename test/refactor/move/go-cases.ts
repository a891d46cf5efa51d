// Go moves that succeed. Each project is in the module example.com/app.
export const GO_CASES = [
  {
    name: 'carries both imports, and drops only the one that is no longer used',
    args: { symbol: 'Shout', to: 'shout.go' },
    files: `
      //- a.go
      package app

      import (
      	"fmt"
      «	"strings"
      |»)

      «// Shout is loud.
      //
      //go:noinline
      func Shout(s string) { fmt.Println(strings.ToUpper(s)) }

      |»func Say(s string) { fmt.Println(s); Shout(s) }
      //- shout.go
      «|package app

      import (
      	"fmt"
      	"strings"
      )

      // Shout is loud.
      //
      //go:noinline
      func Shout(s string) { fmt.Println(strings.ToUpper(s)) }»
    `,
  },
  {
    name: 'takes a type with the methods in its file, and a licence',
    args: { symbol: 'Queue', to: 'queue.go' },
    files: `
      //- a.go
      // Copyright the authors.

      package app

      «import "sync"

      type Queue[T any] struct{ mu sync.Mutex }

      |»func New() *Queue[int] { return nil }«

      func (q *Queue[T]) Lock() { q.mu.Lock() }|»
      //- b.go
      package app

      func (q *Queue[T]) Unlock() { q.mu.Unlock() }
      //- queue.go
      «|// Copyright the authors.

      package app

      import "sync"

      type Queue[T any] struct{ mu sync.Mutex }

      func (q *Queue[T]) Lock() { q.mu.Lock() }»
    `,
  },
  {
    name: 'moves a method alone, and fits its imports to the names in the target',
    args: { symbol: 'Die.Roll', to: 'b.go' },
    files: `
      //- a.go
      package app

      «import (
      	"math/rand"
      	str "strconv"
      	. "strings"
      )

      |»type Die int«

      func (d Die) Roll() string { return ToUpper(str.Itoa(rand.Int())) }|»
      //- b.go
      package app

      import «"crypto/rand"|(
      	"crypto/rand"
      	rand2 "math/rand"
      	str "strconv"
      	. "strings"
      )»

      var source = rand.Reader«|

      func (d Die) Roll() string { return ToUpper(str.Itoa(rand2.Int())) }»
    `,
  },
  {
    name: 'takes one spec out of a group',
    args: { symbol: 'help', to: 'b.go' },
    files: `
      //- a.go
      package app

      var (
      	verbose = false
      «	// help is shown first.
      	help    = []string{
      		\`one
      	two\`,
      	} // Short.
      |»)
      //- b.go
      package app«|

      // help is shown first.
      var help = []string{
      	\`one
      	two\`,
      } // Short.»
    `,
  },
  {
    name: 'keeps constants that count together',
    args: { symbol: 'Green', to: 'b.go' },
    files: `
      //- a.go
      package app

      type Colour int«

      const (
      	Red Colour = iota
      	Green
      )|»
      //- b.go
      package app«|

      const (
      	Red Colour = iota
      	Green
      )»
    `,
  },
  {
    name: 'gives a new file the constraint that the old name and header had',
    args: { symbol: 'pid', from: 'a_linux.go', to: 'pid.go' },
    files: `
      //- a_linux.go
      //go:build amd64 || arm64

      package app«

      import "syscall"

      func pid() int { return syscall.Gettid() }|»
      //- a_darwin.go
      package app

      func pid() int { return 0 }
      //- a_windows.go
      package app

      func pid() int { return 1 }
      //- pid.go
      «|//go:build (amd64 || arm64) && linux

      package app

      import "syscall"

      func pid() int { return syscall.Gettid() }»
    `,
  },
  {
    name: 'moves a helper among external tests',
    args: { symbol: 'helper', to: 'helper_test.go' },
    files: `
      //- a.go
      package app

      func One() int { return 1 }
      //- a_test.go
      package app_test

      import (
      	"testing"
      «
      	"example.com/app"
      |»)

      «func helper() int { return app.One() }

      |»func TestOne(t *testing.T) { helper() }
      //- helper_test.go
      «|package app_test

      import "example.com/app"

      func helper() int { return app.One() }»
    `,
  },
  {
    name: 'carries the import that an embed directive needs',
    args: { symbol: 'version', to: 'b.go' },
    files: `
      //- version.txt
      1
      //- a.go
      package app«

      import _ "embed"

      //go:embed version.txt
      var version string|»
      //- b.go
      package app«|

      import _ "embed"

      //go:embed version.txt
      var version string»
    `,
  },
  {
    name: 'repeats the includes of a cgo preamble',
    args: { symbol: 'abs', to: 'b.go' },
    files: `
      //- a.go
      package app

      /*
      #cgo LDFLAGS: -lm
      #include <stdlib.h>
      */
      import "C"«

      func abs() int { return int(C.abs(-1)) }|»
      //- b.go
      «|package app

      // #include <stdlib.h>
      import "C"

      func abs() int { return int(C.abs(-1)) }»
    `,
  },
  {
    name: 'requalifies every kind of user across packages',
    args: { symbol: 'Price', to: 'money/price.go' },
    files: `
      //- shop/shop.go
      package shop

      import "example.com/app/money"

      «type Price struct{ Cents money.Cents }

      |»type Item struct{ «|money.»Price }

      var Free = Item{Price: «|money.»Price{Cents: money.Zero}}
      //- shop/text.go
      package shop«

      import "fmt"

      func (p Price) String() string { return fmt.Sprint(p.Cents) }|»
      //- money/money.go
      package money

      type Cents int

      const Zero Cents = 0
      //- money/price.go
      «|package money

      import "fmt"

      type Price struct{ Cents Cents }

      func (p Price) String() string { return fmt.Sprint(p.Cents) }»
      //- cmd/main.go
      package main

      import (
      	"fmt"

      «	s "example.com/app/shop"|	money2 "example.com/app/money"»
      )

      func main() {
      	money := 1
      	fmt.Println(money, «s|money2».Price{})
      }
      //- cmd/dot.go
      package main

      import «. "example.com/app/shop"|"example.com/app/money"»

      func zero() any {
      	money := «|money.»Price{}
      	return money
      }
    `,
  },
  {
    name: 'makes a package, which imports the old one',
    args: { symbol: 'Double', to: 'calc/v2/double.go' },
    files: `
      //- a.go
      package app

      const Two = 2«

      func Double(n int) int { return map[int]int{Two: n}[Two] * Two }|»
      //- calc/v2/double.go
      «|package calc

      import "example.com/app"

      func Double(n int) int { return map[int]int{app.Two: n}[app.Two] * app.Two }»
    `,
  },
  {
    name: 'renames the package and its import path with its folder',
    args: { from: 'util', to: 'lib/text' },
    files: `
      //- «util|lib/text»/a.go
      // Package «util|text» helps.
      package «util|text»

      import "example.com/app/«util|lib/text»/deep"

      func Trim() { deep.Do() }
      //- «util|lib/text»/a_test.go
      package «util|text»_test

      import "example.com/app/«util|lib/text»"

      var _ = «util|text».Trim
      //- «util|lib/text»/deep/deep.go
      package deep

      func Do() {}
      //- main.go
      package main

      import (
      «|	"example.com/app/lib/text" // Helpers.
      	_ "example.com/app/lib/text/deep"
      »	"example.com/app/other"
      «	"example.com/app/util" // Helpers.
      	_ "example.com/app/util/deep"
      |»)

      func main() { «util|text».Trim(); other.Do("") }
      //- other/other.go
      package other

      import «"example.com/app/util"|util "example.com/app/lib/text"»

      func Do(text string) { util.Trim() }
    `,
  },
  {
    name: 'moves a file into another package',
    args: { from: 'shop/tax.go', to: 'money/' },
    files: `
      //- «shop|money»/tax.go
      package «shop|money»«

      import "example.com/app/money"|»

      func Tax() «money.|»Cents { return rate }

      const rate = 2
      //- shop/shop.go
      package shop«|

      import "example.com/app/money"»

      var Total = «|money.»Tax()
      //- money/money.go
      package money

      type Cents int
    `,
  },
  {
    name: 'leaves importers alone when a package gets a new first file',
    args: { symbol: 'One', to: 'lib/a.go' },
    files: `
      //- lib/z.go
      package lib«

      const One = 1|»
      //- lib/a.go
      «|package lib

      const One = 1»
      //- main.go
      package main

      import "example.com/app/lib"

      func main() { println(lib.One) }
    `,
  },
  {
    name: 'moves a package that declares a name for three platforms',
    args: { from: 'sys', to: 'lib/sys' },
    files: `
      //- «|lib/»sys/a_linux.go
      package sys

      type File struct{ ID int }

      func (File) Close() {}
      //- «|lib/»sys/a_darwin.go
      package sys

      type File struct{ ID int }

      func (File) Close() {}
      //- «|lib/»sys/a_windows.go
      package sys

      type File struct{ ID int }

      func (File) Close() {}
    `,
  },
  {
    name: 'follows an embedded file',
    args: { from: 'version.txt', to: 'data/' },
    files: `
      //- «|data/»version.txt
      1
      //- a.go
      package app

      import _ "embed"

      //go:embed «|data/»version.txt
      var version string
    `,
  },
  {
    name: 'moves a module, and keeps what replaces it',
    args: { from: 'kit', to: 'libs/tools' },
    files: `
      //- go.mod
      module example.com/app

      go 1.21

      require example.com/kit v0.0.0

      replace example.com/kit => ./«kit|libs/tools»
      //- «kit|libs/tools»/go.mod
      module example.com/kit
      //- «kit|libs/tools»/kit.go
      package kit

      func Do() {}
      //- a.go
      package app

      import "example.com/kit"

      var _ = kit.Do
    `,
  },
];
