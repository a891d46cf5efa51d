// The listener's own thread. Indexing and SQLite can hold the main thread for seconds, and must stay out of this one.
import { parentPort, workerData } from 'node:worker_threads';
import { Listener } from './listener.ts';

const listener = new Listener(workerData, (message) => parentPort?.postMessage(message));
parentPort?.on('message', (message) => listener.receive(message));
listener.listen();
