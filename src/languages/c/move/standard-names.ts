// Which standard headers a piece of code can do without. A header that is not here is assumed to be needed.
import { isStandardName } from '../rules/standard.ts';

const C_HEADERS: Record<string, string> = {
  assert: 'assert|static_assert',
  ctype: 'is(alnum|alpha|blank|cntrl|digit|graph|lower|print|punct|space|upper|xdigit|ascii)|to(lower|upper)',
  errno: 'errno|E[A-Z2]{2,14}',
  float: '(FLT|L?DBL)_\\w+',
  inttypes: '(PRI|SCN)\\w+|u?int\\w+_t|strto[iu]max|U?INT\\w+',
  limits: '\\w+_(MAX|MIN)|CHAR_BIT',
  math: '(a?(sin|cos|tan)h?|atan2|exp2?|expm1|log(2|10|1p|b)?|pow|sqrt|cbrt|hypot|ceil|floor|trunc|l*round|l*rint|nearbyint|f(abs|mod|max|min|ma|dim)|modf|frexp|ldexp|scalbn|copysign|nextafter|remainder|erfc?|[lt]gamma|nan|abs)[fl]?|is(nan|inf|finite|normal)|signbit|fpclassify|NAN|INFINITY|HUGE_VAL\\w?|M_\\w+',
  setjmp: '\\w*jmp(_buf)?',
  stdarg: 'va_\\w+',
  stdbool: 'bool|true|false',
  stddef: 'size_t|ptrdiff_t|NULL|offsetof|wchar_t|max_align_t|nullptr_t|byte',
  stdint: 'u?int\\w+_t|U?INT\\w+|(SIZE|PTRDIFF)_M\\w\\w',
  stdio:
    'FILE|EOF|BUFSIZ|SEEK_\\w+|std(in|out|err)|\\w*(printf|scanf)|f?(puts|gets|putc|getc)|(put|get)char|ungetc|getline|[fp](open|close)|f(dopen|reopen|read|write|flush|seeko?|tello?|eof|error|ileno|[gs]etpos|pos_t)|perror|remove|rename|rewind|setv?buf|clearerr|tmp(file|nam)',
  stdlib:
    '(m|c|re|aligned_)alloc|free|abort|_?[eE]xit|atexit|EXIT_\\w+|ato(i|f|ll?)|strto\\w+|qsort|bsearch|s?rand(om)?|RAND_MAX|l*(abs|div)|(get|set|put|unset)env|system|realpath|mk[sd]temp|posix_memalign|mb\\w+|wc\\w+|NULL|size_t',
  string: 'mem[a-z]+|str[a-z_]+|stpn?cpy|NULL|size_t',
  time: 'time|time_t|tm|timespec|clock\\w*|CLOCK\\w+|(local|gm|mk|diff|asc|c|strf|strp)time(_r)?|nanosleep',
};

const POSIX_HEADERS: Record<string, string> = {
  'dirent.h': 'DIR|dirent\\w*|(fd)?(open|read|close|scan|rewind|seek|tell)dir\\w*|dirfd|alphasort|DT_\\w+',
  'dlfcn.h': 'dl[a-z]+|Dl_\\w+|RTLD_\\w+',
  'fcntl.h': 'open(at)?|creat|fcntl|flock|splice|(posix_)?f(advise|allocate)|(O|F|AT|POSIX_FADV)_\\w+|FD_CLOEXEC',
  'poll.h': 'p?poll|pollfd|nfds_t|POLL\\w+',
  'pthread.h': '(pthread|PTHREAD)_\\w+',
  'signal.h': 'sig\\w+|(SIG|SA_)\\w+|raise|kill|pthread_(kill|sigmask)|NSIG',
  'sys/ioctl.h': 'ioctl|winsize|(FIO|TIOC|SIOC)\\w+|_IO\\w*',
  'sys/mman.h': 'm(un|re)?map|m(protect|sync|advise|lock|unlock)|shm_\\w+|(PROT|MAP|MADV|MS)_\\w+',
  'sys/stat.h': '[fl]?stat(at|x|64)?|f?chmod(at)?|mk(dir|fifo|nod)(at)?|umask|futimens|utimensat|S_I\\w+|UTIME_\\w+',
  'sys/time.h': '[gs]et(timeofday|itimer)|i?time(r?val|zone)|timer(add|sub|cmp|clear|isset)|[fl]?utimes|ITIMER_\\w+',
  'sys/uio.h': 'iovec|p?(read|write)v\\w*',
  'sys/wait.h': 'wait\\w*|W[A-Z]{4,}',
};

const CPP_HEADERS: Record<string, string> = {
  array: 'array',
  atomic: 'atomic\\w*|memory_order\\w*',
  chrono: 'chrono\\w*',
  condition_variable: 'condition_variable\\w*|cv_status',
  deque: 'deque',
  fstream: '[io]?fstream',
  iostream: 'w?c(in|out|err|log)|endl|[io]stream|iostream|ios\\w*|flush',
  limits: 'numeric_limits',
  list: 'list',
  map: '(multi)?map',
  mutex: '\\w*mutex|lock\\w*|\\w+_lock|call_once|once_flag',
  optional: '\\w*optional\\w*|nullopt',
  queue: '(priority_)?queue',
  set: '(multi)?set',
  sstream: '[io]?stringstream',
  stack: 'stack',
  string: '\\w*string|sto(i|u?ll?|f|l?d)|getline|char_traits',
  string_view: '\\w*string_view',
  thread: '\\w*thread',
  unordered_map: 'unordered_(multi)?map',
  unordered_set: 'unordered_(multi)?set',
  vector: 'vector',
};

const PATTERNS = new Map([
  ...Object.entries(C_HEADERS).map(([name, names]) => [`${name}.h`, names] as const),
  ...Object.entries({ ...POSIX_HEADERS, ...CPP_HEADERS }),
]);

/** Undefined if the header's names are not known. `words` are those of the code that the project does not declare. */
export function offersAnyOf(specifier: string, words: readonly string[]): boolean | undefined {
  const name = specifier.slice(1);
  const inC = /^c(\w+)$/.exec(name);
  const names = PATTERNS.get(name) ?? PATTERNS.get(`${inC?.[1]}.h`);
  if (names === undefined) return undefined;
  const pattern = new RegExp(`^(?:${names})$`);
  return words.some((word) => pattern.test(word));
}

/** The names for which a header's pattern is too wide to tell a library's name from a project's. */
const NARROWED =
  /^(?:v?[fs]?n?(?:printf|scanf)|str(?:n?(?:cpy|cat)|c?spn|pbrk|tok|coll|xfrm|tof|told)|index|clock|difftime|ctime|asctime|raise|wait|errno|[yj][01n])$/;

/** Whether the C library or POSIX has it, as far as that is known. */
export function isLibraryName(name: string): boolean {
  const exact = ['math', 'ctype', 'stdio', 'stdlib', 'stddef'].flatMap((header) => C_HEADERS[header] ?? []);
  // A wildcard is made to match nothing.
  const pattern = new RegExp(`^(?:${exact.join('|').replace(/\\w[+*]/g, '(?!)')})$`);
  return isStandardName(name) || NARROWED.test(name) || pattern.test(name);
}
