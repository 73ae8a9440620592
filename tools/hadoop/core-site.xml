<?xml version="1.0"?>
<configuration>
  <property><name>fs.defaultFS</name><value>blocks://namenode</value></property>
  <property><name>fs.blocks.impl</name><value>BlockFileSystem</value></property>
  <property><name>fs.file.impl</name><value>NoChmodFileSystem</value></property>
  <property><name>mapreduce.jobtracker.staging.root.dir</name><value>${hadoop.tmp.dir}/staging</value></property>
</configuration>
