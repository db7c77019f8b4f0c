"""Work for worker processes, apart from the tests so that a worker imports it quickly."""


def count_to(total, progress):
    for done in range(total):
        print("Printing must not disturb the pipe.")
        progress(done, total)
    return "counted"
