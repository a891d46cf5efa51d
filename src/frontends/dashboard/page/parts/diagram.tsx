// A layered drawing of boxes and arrows. Each box is a link, so the mouse and the keyboard both reach it.
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { tail } from '../format.ts';
import { type Arrow, arrange, type Box, DETAIL, type Direction, HEAD, HEIGHT, LABEL, PADDING } from './arrange.ts';
import { Scroller } from './panel.tsx';

interface DiagramProps {
  label: string;
  boxes: Box[];
  arrows: Arrow[];
  direction: Direction;
}

export function Diagram({ label, boxes, arrows, direction }: DiagramProps): JSX.Element {
  const [active, setActive] = useState<string>();
  const drawn = useMemo(() => arrange(boxes, arrows, direction), [JSON.stringify([boxes, arrows])]);
  const touchesActive = ({ from, to }: Arrow): boolean => from === active || to === active;
  const near = new Set([active, ...arrows.filter(touchesActive).flatMap(({ from, to }) => [from, to])]);
  const isFocusing = boxes.some(({ id }) => id === active);
  const size = { maxWidth: `${drawn.width}px`, minWidth: `${drawn.width * 0.72}px` };
  return (
    <Scroller label={label} kind="diagram">
      <svg viewBox={`0 0 ${drawn.width} ${drawn.height}`} style={size} aria-label={label}>
        <marker
          id="head"
          viewBox="0 0 8 8"
          refX="7"
          refY="4"
          markerWidth={HEAD}
          markerHeight={HEAD}
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0 0 8 4 0 8Z" />
        </marker>
        {drawn.arrows.map((arrow) => (
          <path
            key={`${arrow.from} ${arrow.to}`}
            class={`arrow ${isFocusing ? (touchesActive(arrow) ? 'lit' : 'dim') : ''}`}
            d={arrow.path}
            stroke-width={1 + 2 * (arrow.weight ?? 0.1)}
            marker-end="url(#head)"
          />
        ))}
        {drawn.boxes.map(({ id, label: name, detail, title, href, tone = '', left, top, width }) => (
          <a
            key={id}
            href={href}
            aria-label={`${title}, ${detail}`}
            class={`box ${tone} ${isFocusing && !near.has(id) ? 'dim' : ''}`}
            onMouseEnter={() => setActive(id)}
            onFocus={() => setActive(id)}
            onMouseLeave={() => setActive(undefined)}
            onBlur={() => setActive(undefined)}
          >
            <title>{title}</title>
            <rect x={left} y={top} width={width} height={HEIGHT} rx={7} />
            <text x={left + PADDING} y={top + 19}>
              {tail(name, LABEL.most)}
            </text>
            <text x={left + PADDING} y={top + 35} class="detail">
              {tail(detail, DETAIL.most)}
            </text>
          </a>
        ))}
      </svg>
    </Scroller>
  );
}
