import { byPath, checkAndFix, type Ecosystem, type Package } from '../ecosystem.ts';
import { captures } from '../manifest.ts';

export const zig: Ecosystem = {
  name: 'zig',
  manifests: ['build.zig'],
  sources: /\.zig$/,
  describe(folder): Package {
    const steps = captures(folder.text('build.zig'), /\.step\(\s*"(\w[\w:-]*)"/g);
    return {
      toolchain: 'zig',
      scripts: Object.fromEntries(steps.map((name) => [name, { command: ['zig', 'build', name] }])),
      recipes: [
        // Only the summary tells how many tests passed.
        // Tests stand in the source files.
        {
          task: 'test',
          doubtful: false,
          command: ['zig', 'build', 'test'],
          report: { flags: () => ['--summary', 'all'] },
        },
        { task: 'build', command: ['zig', 'build'] },
        { task: 'typecheck', command: steps.includes('check') ? ['zig', 'build', 'check'] : ['zig', 'build'] },
        ...checkAndFix(
          'format',
          { command: ['zig', 'fmt'], select: byPath(), whole: ['.'], listsFiles: true },
          { check: ['--check'] },
        ),
      ],
    };
  },
};
