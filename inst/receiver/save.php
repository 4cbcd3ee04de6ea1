<?php
// Stores a study's results in results/, and keeps its places. docs/formats.md has the protocol.
$folder = __DIR__ . '/results';
$most_bytes = 20000000;
$place_held_seconds = 600;

function reply(int $status, array $fields): void
{
    http_response_code($status);
    header('Content-Type: application/json');
    exit(json_encode($fields));
}

function query(string $name, string $pattern, ?string $default = null): string
{
    $value = $_GET[$name] ?? $default ?? '';
    if (!is_string($value) || !preg_match("/^($pattern)$/D", $value)) reply(400, ['error' => "No valid $name."]);
    return $value;
}

// A place is a file that holds its cell and its status.
function read_place(string $file): array
{
    [$cell, $status] = explode(' ', trim(file_get_contents($file))) + [1 => 'left'];
    return [(int) $cell, $status];
}

// The cell with the fewest places in use and, among those, the fewest given out.
function emptiest_cell(string $places, int $cells, int $held_seconds): int
{
    $counts = array_fill(0, $cells, [0, 0]);
    foreach (array_diff(scandir($places), ['.', '..']) as $name) {
        [$cell, $status] = read_place("$places/$name");
        if ($cell >= $cells) continue;
        $is_recent = time() - filemtime("$places/$name") < $held_seconds;
        $counts[$cell][0] += (int) ($status === 'finished' || ($status === 'active' && $is_recent));
        $counts[$cell][1] += 1;
    }
    return array_search(min($counts), $counts, true);
}

// The page may be on another site. No reply holds anyone's answers.
header('Access-Control-Allow-Origin: *');
header('Access-Control-Allow-Headers: Content-Type');
if ($_SERVER['REQUEST_METHOD'] === 'OPTIONS') reply(200, []);
if ($_SERVER['REQUEST_METHOD'] !== 'POST') reply(405, ['error' => 'Results must be posted.']);
$session = query('session', '[0-9a-f]{32}');

// Nobody may list or fetch the results. The names of the files can't be guessed either.
if (!is_dir($folder) && @mkdir($folder, 0770)) {
    file_put_contents("$folder/.htaccess", "Require all denied\n");
    file_put_contents("$folder/index.html", '');
}
$lock = @fopen("$folder/.lock", 'c');
if (!$lock || !flock($lock, LOCK_EX)) reply(500, ['error' => 'The results folder is not writable.']);

if (isset($_GET['cells'])) {
    $cells = (int) query('cells', '[1-9][0-9]{0,4}');
    $status = query('status', 'active|left|finished', 'active');
    $places = "$folder/.places/" . query('layout', '[0-9a-f]{1,16}', '0');
    @mkdir($places, 0770, true);
    $file = "$places/" . hash('sha256', query('person', '[0-9a-f]{16,32}', $session));
    [$cell, $earlier_status] = is_file($file) ? read_place($file) : [$cells, null];
    if ($earlier_status !== 'finished' || $cell >= $cells) {
        if (isset($_GET['cell'])) $cell = (int) query('cell', '[0-9]{1,5}');
        if ($cell >= $cells) $cell = emptiest_cell($places, $cells, $place_held_seconds);
        file_put_contents($file, "$cell $status\n");
    }
    reply(200, ['cell' => $cell]);
}

$format = query('format', 'json|csv');
$file = "$folder/answers-$session.$format";
$body = file_get_contents('php://input', false, null, 0, $most_bytes + 1);
if (strlen($body) > $most_bytes) reply(413, ['error' => 'The results are too large.']);
$is_whole = substr($body, -2) === ($format === 'json' ? '}]' : "\r\n");
if (!$is_whole || strlen($body) !== (int) ($_SERVER['CONTENT_LENGTH'] ?? 0)) reply(400, ['error' => 'Cut short.']);

// A session only grows, so a shorter copy is an old request that came late.
if (strlen($body) >= (is_file($file) ? filesize($file) : 0)) {
    $is_stored = file_put_contents("$folder/.incoming", $body) === strlen($body) && rename("$folder/.incoming", $file);
    if (!$is_stored) reply(500, ['error' => 'The results could not be written.']);
}
reply(200, ['session' => $session, 'records' => substr_count(file_get_contents($file), "\"$session\"")]);
