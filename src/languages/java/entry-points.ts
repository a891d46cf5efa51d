// A library's public classes, and the annotations that hand a class or a method to a container.
import { groupBy } from '../../model/collections.ts';
import type { Entry, EntryRules, FamilyFiles, FileEntry, SymbolView } from '../../model/entry-rules.ts';
import { Flag } from '../../model/facts.ts';
import { ancestorsOf, directoryOf, joinPath } from '../../model/paths.ts';
import { BUILD_FILES } from './rules/build-modules.ts';

const FRAMEWORK_ANNOTATION =
  /@(?:[\w.]+\.)?(PostConstruct|PreDestroy|Component|Service|Repository|(?:Rest)?Controller(?:Advice)?|(?:Auto)?Configuration|SpringBootApplication|Bean|Autowired|Inject|Provides|Produces|Named|Singleton|Stateless|Stateful|Startup|MessageDriven|ManagedBean|\w+Scoped|Entity|(?:Pre|Post)(?:Persist|Update|Remove|Load)|(?:Request|Get|Post|Put|Patch|Delete|Message)Mapping|ExceptionHandler|ModelAttribute|InitBinder|Xml(?:Element|Attribute|Value)|Scheduled?|\w+Listener|Subscribe|Path|GET|POST|PUT|DELETE|Web(?:Servlet|Filter)|Json(?:Creator|Property|Value)|AutoService|Benchmark)\b/;
const APPLICATION = /\bstatic\s+void\s+main\s*\(|@SpringBootApplication\b/;
const PUBLISHES = /java-library|maven-publish|<distributionManagement>|<scm>/;

function files({ paths, linker: { project } }: FamilyFiles): FileEntry[] {
  const buildFilesOf = (path: string): string[] =>
    ancestorsOf(path)
      .flatMap((folder) => BUILD_FILES.map((name) => joinPath(folder, name)))
      .filter((each) => project.hasFile(each));
  const textOf = (path: string): string => project.readText(path) ?? '';
  return [...groupBy(paths, (path) => buildFilesOf(path)[0])].flatMap(([manifest, inModule]) => {
    const descriptor = inModule.find((path) => path.endsWith('module-info.java'));
    const exported = Array.from(
      textOf(descriptor ?? '').matchAll(/^\s*(?:exports|opens)\s+([\w.]+)/gm),
      ([, name = '']) => name.replaceAll('.', '/'),
    );
    const isLibrary = exported.length > 0 || buildFilesOf(manifest ?? '').some((path) => PUBLISHES.test(textOf(path)));
    if (!isLibrary && inModule.some((path) => !path.includes('src/test/') && APPLICATION.test(textOf(path)))) return [];
    return inModule.map((path) => {
      const isHidden = descriptor
        ? !exported.some((name) => directoryOf(path).endsWith(name))
        : /\/(internal|impl)\//.test(path);
      const reason = `public in ${manifest === undefined ? 'a project with no main method' : `the library ${manifest}`}`;
      return { path, kind: 'public_api', reason, covers: 'exports', isAssumed: isHidden };
    });
  });
}

function doubt({ name, kind, flags, owner, head }: SymbolView): string | undefined {
  if (/\bnative\b/.test(head)) return 'Native code may register it.';
  if (kind !== 'Method' || flags & Flag.Private) return undefined;
  if (/^(get|set|is)[A-Z]/.test(name))
    return 'It is a bean accessor, which serializers and templates find by reflection.';
  if (/^(toString|hashCode|equals|clone|finalize|valueOf|of|from\w*)$/.test(name))
    return 'Libraries call methods of this name.';
  if (flags & Flag.Exported) return 'It is a public method, which a library that is handed its class can call.';
  return owner && owner.flags & Flag.Decorated ? 'Its class is annotated, so a framework may call it.' : undefined;
}

export const entryRules: EntryRules = {
  files,
  symbol(symbol): Entry | undefined {
    const annotation = symbol.flags & Flag.Decorated ? FRAMEWORK_ANNOTATION.exec(symbol.head)?.[1] : undefined;
    return annotation ? { kind: 'framework', reason: `@${annotation}` } : undefined;
  },
  implementsOutside: ({ head }) => /@Override\b/.test(head),
  doubt,
  reflection: /\.getDeclared(?:Methods|Classes)\(|\.getDeclaredMethod\([^"]/,
};
