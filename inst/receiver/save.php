<?php
// Stores a study's results in results/, and assigns its conditions. docs/formats.md has the protocol.
$folder = __DIR__ . '/results';
$most_bytes = 20000000;

function reply(int $status, array $fields): void
{
    http_response_code($status);
    header('Content-Type: application/json');
    exit(json_encode($fields));
}

function query(string $name, string $pattern): string
{
    $value = $_GET[$name] ?? '';
    if (!is_string($value) || !preg_match("/^($pattern)$/D", $value)) reply(400, ['error' => "No valid $name."]);
    return $value;
}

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
    $cells = (int) query('cells', '[1-9][0-9]{0,5}');
    // Only hashes are kept here, since this file's name is known.
    $arrivals = @file("$folder/.arrivals", FILE_IGNORE_NEW_LINES) ?: [];
    $place = array_search(hash('sha256', $session), $arrivals, true);
    if ($place === false) file_put_contents("$folder/.arrivals", hash('sha256', $session) . "\n", FILE_APPEND);
    reply(200, ['cell' => ($place === false ? count($arrivals) : $place) % $cells]);
}

$file = "$folder/answers-$session." . query('format', 'json|csv');
$body = file_get_contents('php://input', false, null, 0, $most_bytes + 1);
if (strlen($body) > $most_bytes) reply(413, ['error' => 'The results are too large.']);
if ($body === '' || strlen($body) !== (int) ($_SERVER['CONTENT_LENGTH'] ?? 0)) reply(400, ['error' => 'Cut short.']);

// A session only grows, so a shorter copy is an old request that came late.
if (strlen($body) >= (is_file($file) ? filesize($file) : 0)) {
    $is_stored = file_put_contents("$folder/.incoming", $body) === strlen($body) && rename("$folder/.incoming", $file);
    if (!$is_stored) reply(500, ['error' => 'The results could not be written.']);
}
reply(200, ['session' => $session, 'records' => substr_count(file_get_contents($file), "\"$session\"")]);
