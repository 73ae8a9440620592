#!/usr/bin/env bash
# usage: bash run.sh [NEW_HDFS_DIRECTORY]
# Builds the job, stores input/ in HDFS, runs the job, and holds the result against expected/.
set -euo pipefail
cd "$(dirname "$0")"
hdfs=${1:-splitscope-$(date +%Y%m%d-%H%M%S)}

mkdir -p classes input
# (more input)
javac -encoding UTF-8 -proc:none -cp "$(hadoop classpath)" -d classes src/*.java
jar cf job.jar -C classes .

hadoop fs -mkdir -p "$hdfs"
hadoop fs -put input "$hdfs/in"

rm -rf output
mkdir output
if hadoop jar job.jar Driver "$hdfs/in" "$hdfs/out" 2>&1 | tee job.log; then
  hadoop fs -get "$hdfs/out/*" output
fi

missed=0
while IFS= read -r line; do
  grep -qawF -- "$line" job.log || { echo export.not-in-log "$line" && missed=1; }
done <expected/log.txt
shopt -s nullglob
for part in expected/part-*; do
  diff "$part" "output/${part#*/}" || missed=1
done
if ((missed)); then echo export.differs && exit 1; fi
echo export.same
