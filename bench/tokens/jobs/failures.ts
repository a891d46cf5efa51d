// The bugs are real, and their lines are those that a later release changed: rxjs 7.8.2, effect 3.10.4, django 4.2.14
// and Go 1.26. The reports are model-written. The traces come from real runs, with the folders' names replaced.
import type { Job } from '../job.ts';

export const FAILURE_JOBS: Job[] = [
  {
    kind: 'bug',
    corpus: 'rxjs',
    name: 'tasks never flushed',
    report:
      'With animationFrameScheduler some tasks never run. It happens when one task is scheduled with a delay and others without: once the delayed one has fired, those waiting for the next frame are stuck.',
    search: { pattern: '(?i)class animationFrameScheduler' },
    file: 'src/internal/scheduler/AnimationFrameScheduler.ts',
    culprit: 'flush',
    lines: [16, 17],
  },
  {
    kind: 'bug',
    corpus: 'effect',
    name: 'undefined in a JSON Schema',
    report:
      'JSONSchema.make throws "Missing annotation" about UndefinedKeyword for a struct whose property is Schema.OptionFromUndefinedOr(Schema.Number). With a plain Schema.UndefinedOr the undefined is dropped and the property becomes optional.',
    search: { pattern: 'UndefinedKeyword', paths: ['src/JSONSchema.ts'] },
    file: 'src/JSONSchema.ts',
    culprit: 'pruneUndefinedKeyword',
    lines: [290, 293],
  },
  {
    kind: 'bug',
    corpus: 'django',
    name: 'login timing',
    report:
      'A login attempt for an account with an unusable password is rejected much faster than one for any other account, so the response time gives away which usernames exist.',
    search: { pattern: '(?i)unusable.password' },
    file: 'django/contrib/auth/hashers.py',
    culprit: 'check_password',
    lines: [39, 40],
  },
  {
    kind: 'bug',
    corpus: 'django',
    name: 'file saved before its name is checked',
    report:
      'Our Storage subclass overrides get_available_name(). Saving a file named "../x" now writes it outside the media folder, and only afterwards raises SuspiciousFileOperation.',
    search: { pattern: 'get_available_name' },
    file: 'django/core/files/storage.py',
    culprit: 'save',
    lines: [53, 56],
  },
  {
    kind: 'bug',
    corpus: 'gostd',
    name: 'mapped loopback address',
    report: 'netip: IsLoopback is false for the IPv4-mapped address ::ffff:127.0.0.1, though it is true for 127.0.0.1.',
    search: { pattern: 'func .*IsLoopback' },
    file: 'net/netip/netip.go',
    culprit: 'IsLoopback',
    lines: [535, 537],
  },
  {
    kind: 'trace',
    corpus: 'rxjs',
    name: 'undefined for a stream',
    trace: `TypeError: You provided 'undefined' where a stream was expected. You can provide an Observable, Promise, ReadableStream, Array, AsyncIterable, or Iterable.
    at createInvalidObservableTypeError (/srv/rxjs/src/internal/util/throwUnobservableError.ts:7:10)
    at innerFrom (/srv/rxjs/src/internal/observable/innerFrom.ts:41:9)
    at source.subscribe.isComplete (/srv/rxjs/src/internal/operators/switchMap.ts:109:11)
    at OperatorSubscriber.OperatorSubscriber._next (/srv/rxjs/src/internal/operators/OperatorSubscriber.ts:70:13)
    at OperatorSubscriber.next (/srv/rxjs/src/internal/Subscriber.ts:75:12)
    at <anonymous> (/srv/rxjs/src/internal/operators/map.ts:58:20)
    at OperatorSubscriber.OperatorSubscriber._next (/srv/rxjs/src/internal/operators/OperatorSubscriber.ts:70:13)
    at OperatorSubscriber.next (/srv/rxjs/src/internal/Subscriber.ts:75:12)
    at Observable._subscribe (/srv/rxjs/src/internal/observable/innerFrom.ts:78:18)
    at Observable._trySubscribe (/srv/rxjs/src/internal/Observable.ts:244:19)`,
    frames: [
      { file: 'src/internal/util/throwUnobservableError.ts', lines: [5, 7] },
      { file: 'src/internal/observable/innerFrom.ts', lines: [39, 41] },
      { file: 'src/internal/operators/switchMap.ts', lines: [107, 109] },
    ],
  },
  {
    kind: 'trace',
    corpus: 'effect',
    name: 'invalid duration',
    trace: `Error: Invalid DurationInput
    at decode (/srv/effect/src/Duration.ts:131:9)
    at <anonymous> (/srv/effect/src/Duration.ts:436:17)
    at <anonymous> (/srv/effect/src/Function.ts:181:18)
    at <anonymous> (/srv/effect/src/Duration.ts:723:5)
    at Object.<anonymous> (/srv/effect/src/Function.ts:181:18)
    at retryDelay (/srv/app/retry.ts:4:68)
    at <anonymous> (/srv/app/retry.ts:5:7)
    at Object.<anonymous> (/srv/app/retry.ts:6:114)
    at Module._compile (node:internal/modules/cjs/loader:1521:14)`,
    frames: [
      { file: 'src/Duration.ts', lines: [129, 131] },
      { file: 'src/Duration.ts', lines: [434, 436] },
      { file: 'src/Function.ts', lines: [179, 181] },
    ],
  },
  {
    kind: 'trace',
    corpus: 'django',
    name: 'invalid IPv6 URL',
    trace: String.raw`Traceback (most recent call last):
  File "/srv/app/report.py", line 11, in <module>
    LinkForm({'link': '////]@N.AN'}).is_valid()
  File "/srv/django/django/forms/forms.py", line 175, in is_valid
    return self.is_bound and not self.errors
                                 ^^^^^^^^^^^
  File "/srv/django/django/forms/forms.py", line 170, in errors
    self.full_clean()
  File "/srv/django/django/forms/forms.py", line 372, in full_clean
    self._clean_fields()
  File "/srv/django/django/forms/forms.py", line 390, in _clean_fields
    value = field.clean(value)
            ^^^^^^^^^^^^^^^^^^
  File "/srv/django/django/forms/fields.py", line 151, in clean
    self.run_validators(value)
  File "/srv/django/django/forms/fields.py", line 136, in run_validators
    v(value)
  File "/srv/django/django/core/validators.py", line 133, in __call__
    host_match = re.search(r'^\[(.+)\](?::\d{2,5})?$', urlsplit(value).netloc)
                                                       ^^^^^^^^^^^^^^^
  File "/usr/lib/python3.11/urllib/parse.py", line 497, in urlsplit
    raise ValueError("Invalid IPv6 URL")
ValueError: Invalid IPv6 URL`,
    frames: [
      { file: 'django/core/validators.py', lines: [131, 133] },
      { file: 'django/forms/fields.py', lines: [134, 136] },
      { file: 'django/forms/fields.py', lines: [149, 151] },
    ],
  },
  {
    kind: 'trace',
    corpus: 'gostd',
    name: 'division by zero',
    trace: `panic: division by zero

goroutine 1 [running]:
math/big.nat.div({0x0?, 0x45b22e?, 0x3c620?}, {0x0?, 0xc00006ce80?, 0x40bd3f?}, {0xc0000180b8?, 0x20?, 0x0?}, {0x0, ...})
\t/usr/lib/go-1.19/src/math/big/natdiv.go:507 +0x34b
math/big.(*Int).QuoRem(0xc000058020, 0xc00006cf50, 0xc00006cee8, 0xc00006ce88)
\t/usr/lib/go-1.19/src/math/big/int.go:237 +0x9c
math/big.(*Int).Div(0xc00006cee8?, 0x0?, 0x7fb5530c4108?)
\t/usr/lib/go-1.19/src/math/big/int.go:248 +0x45
main.share(0xc00006cf50?, 0x64?)
\t/srv/app/main.go:9 +0x65
main.main()
\t/srv/app/main.go:13 +0x3e
exit status 2`,
    frames: [
      { file: 'math/big/natdiv.go', lines: [505, 507] },
      { file: 'math/big/int.go', lines: [236, 237] },
      { file: 'math/big/int.go', lines: [246, 248] },
    ],
  },
];
